package dev.serac.commit;

import dev.serac.format.DataFile;
import dev.serac.format.manifest.ManifestFile;
import java.util.List;

/**
 * Manifests written for a snapshot.
 *
 * @param removed the files that they mark as deleted, without their metrics
 */
public record NewManifests(List<ManifestFile> manifests, List<DataFile> removed) {}
