/** A view of the change feed that shows only real changes. */
package dev.serac.procedures.changelog;
