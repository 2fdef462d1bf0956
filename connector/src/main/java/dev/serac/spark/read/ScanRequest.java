package dev.serac.spark.read;

import dev.serac.expression.Expression;
import dev.serac.format.Schema;

/**
 * Everything that decides what a scan returns. Spark reuses the work of scans with equal requests.
 *
 * @param rowFilter what Spark evaluates again, and tasks use to read less
 * @param restriction what nobody evaluates after the scan
 * @param plainQuery false where the caller relies on the plan being the files that are read
 */
record ScanRequest(
    FileChoice files,
    Schema projection,
    Expression rowFilter,
    Expression restriction,
    long limit,
    boolean wholeFiles,
    boolean plainQuery,
    ReadOptions options) {}
