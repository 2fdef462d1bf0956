/** What a table needs done to stay fast, worked out from its metadata alone. */
package dev.serac.commit.upkeep;
