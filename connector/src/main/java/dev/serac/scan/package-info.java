/** From a snapshot and a filter to the files to read, each with its deletes. */
package dev.serac.scan;
