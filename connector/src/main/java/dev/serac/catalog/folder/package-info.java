/** Tables that are only folders: the current version is the metadata file with the top number. */
package dev.serac.catalog.folder;
