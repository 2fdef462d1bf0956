/** Puffin files, and the deletion vectors that they hold. */
package dev.serac.format.puffin;
