/** Views for Spark 4.1, whose analyzer knows them only in the session catalog. */
package dev.serac.extensions.views;
