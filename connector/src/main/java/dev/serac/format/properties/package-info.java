/**
 * Table and view properties as typed values, with their defaults and the checks on setting them.
 */
package dev.serac.format.properties;
