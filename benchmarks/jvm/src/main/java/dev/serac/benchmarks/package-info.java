/** The parts of the benchmark that call Serac's classes directly. */
package dev.serac.benchmarks;
