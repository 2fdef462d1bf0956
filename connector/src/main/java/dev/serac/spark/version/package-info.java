/** Which snapshot or branch a statement means: by AS OF, by name, by option or by audit branch. */
package dev.serac.spark.version;
