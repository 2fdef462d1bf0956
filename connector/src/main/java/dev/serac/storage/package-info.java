/** Files by location: a narrow interface, and the choice of the store behind it. */
package dev.serac.storage;
