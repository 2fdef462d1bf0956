/** Changes that create, move and drop branches and tags. */
package dev.serac.commit.refs;
