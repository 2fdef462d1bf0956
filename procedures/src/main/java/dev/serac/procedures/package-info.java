/** What CALL runs: the frame that every procedure shares. Each subpackage is one family of them. */
package dev.serac.procedures;
