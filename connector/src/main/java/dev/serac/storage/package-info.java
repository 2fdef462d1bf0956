/** Files by location: java.nio for local disks, S3A for S3, and Hadoop for every other store. */
package dev.serac.storage;
