/** What each commit changed, and how a reader follows the commits of a branch in order. */
package dev.serac.scan.changes;
