/** What it takes to write Catalyst rules and commands in Java. */
package dev.serac.extensions.plan;
