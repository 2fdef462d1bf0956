/** S3, through the file system and the client of S3A. */
package dev.serac.storage.s3;
