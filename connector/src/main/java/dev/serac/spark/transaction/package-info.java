/** Transactions over several statements and tables of one session. */
package dev.serac.spark.transaction;
