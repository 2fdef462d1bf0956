/** The statements that Serac adds to Spark's grammar. Everything else goes to Spark's parser. */
package dev.serac.extensions.parser;
