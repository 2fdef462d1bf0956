/** The local disk, through java.nio. */
package dev.serac.storage.local;
