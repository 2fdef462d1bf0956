/** The SQL shell and script runner behind the {@code serac} launcher. */
package dev.serac.shell;
