/** Which snapshots a table no longer keeps, and which files go with them. */
package dev.serac.commit.expiry;
