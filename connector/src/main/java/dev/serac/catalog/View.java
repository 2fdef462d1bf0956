package dev.serac.catalog;

import dev.serac.format.view.ViewMetadata;

/** One version of a view. */
public record View(TableName name, String metadataLocation, ViewMetadata metadata) {}
