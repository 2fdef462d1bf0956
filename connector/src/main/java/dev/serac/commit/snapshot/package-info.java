/** The change that makes a snapshot: its manifests, its summary and its conflict checks. */
package dev.serac.commit.snapshot;
