package dev.serac.procedures.manifests;

import dev.serac.error.Spelling;
import dev.serac.expression.Bounds;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Type;
import dev.serac.procedures.Call;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;

/** Orders the files of one spec by some of its fields, and then by path so that none are tied. */
record FileOrder(Type.Struct partitionType, List<Field> sortedBy) implements Serializable {
  /** No names stand for all fields, in the spec's order. */
  static FileOrder of(Call call, Type.Struct partitionType, List<String> names) {
    List<String> known = partitionType.fields().stream().map(Field::name).toList();
    List<Field> chosen =
        names.stream()
            .map(
                name ->
                    partitionType
                        .field(name.strip())
                        .orElseThrow(
                            () ->
                                call.invalid(
                                    "cannot sort by '%s', which is not among the partition fields %s.%s"
                                        .formatted(name, known, Spelling.didYouMean(name, known)))))
            .toList();
    return new FileOrder(partitionType, names.isEmpty() ? partitionType.fields() : chosen);
  }

  Comparator<DataFile> comparator() {
    return Comparator.comparing(
            DataFile::partition, Bounds.partitionOrder(partitionType.fields(), sortedBy))
        .thenComparing(DataFile::location);
  }
}
