/** Catalogs: from names to tables and views, and the atomic commit. */
package dev.serac.catalog;
