/** The failure that users see, and the codes that tell its causes apart. */
package dev.serac.error;
