package dev.serac.spark.read.split;

import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import dev.serac.scan.FileTask;
import dev.serac.spark.read.file.FileRead;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Cuts large files into slices, and packs slices into splits of about the same size.
 *
 * <p>A small file counts as the cost of opening one, which is a guess and far too high on a fast
 * store. So small and large files are each shared among the cores by themselves: packed together,
 * many small ones would fill the splits of some cores and leave all the real work to the others.
 */
public final class SplitPlanner {
  /** Reading less than this takes hardly longer than starting a task. */
  private static final long WORTH_A_TASK_BYTES = 16 << 20;

  private final SplitOptions options;
  private final boolean cutsFiles;
  private final boolean packsSmallApart;
  private final long targetBytes;
  private final long smallTargetBytes;

  private SplitPlanner(
      SplitOptions options, List<FileTask> scan, boolean cutsFiles, long leastBytes) {
    this.options = options;
    this.cutsFiles = cutsFiles;
    long total = scan.stream().mapToLong(task -> weight(FileSlice.whole(task))).sum();
    this.packsSmallApart = options.parallelism() > 1 && total > leastBytes;
    long small = scan.stream().filter(this::isPackedApart).count() * options.openFileBytes();
    this.targetBytes = share(options, total - small, leastBytes);
    this.smallTargetBytes = share(options, small, leastBytes);
  }

  private static long share(SplitOptions options, long bytes, long leastBytes) {
    // The tenth on top keeps files of nearly equal size from spilling into one more task.
    long share = bytes / options.parallelism() * 11 / 10;
    return Math.min(options.targetBytes(), Math.max(leastBytes, share));
  }

  public static SplitPlanner forReading(SplitOptions options, List<FileTask> scan) {
    return new SplitPlanner(options, scan, true, WORTH_A_TASK_BYTES);
  }

  /** Keeps files whole, and spreads even small ones, as the same tasks go on to change them. */
  public static SplitPlanner forChanging(SplitOptions options, List<FileTask> scan) {
    return new SplitPlanner(options, scan, false, options.openFileBytes());
  }

  /** Splits some or all of the scan's files. */
  public List<List<FileSlice>> split(List<FileTask> tasks) {
    Map<Boolean, List<FileTask>> apart =
        tasks.stream().collect(Collectors.partitioningBy(this::isPackedApart));
    List<List<FileSlice>> splits = pack(apart.getOrDefault(false, List.of()), targetBytes);
    splits.addAll(pack(apart.getOrDefault(true, List.of()), smallTargetBytes));
    return splits;
  }

  private boolean isPackedApart(FileTask task) {
    return packsSmallApart && task.file().fileSizeBytes() < options.openFileBytes();
  }

  private List<List<FileSlice>> pack(List<FileTask> tasks, long capacity) {
    List<List<FileSlice>> splits = new ArrayList<>();
    Deque<Bin> open = new ArrayDeque<>();
    for (FileTask task : tasks) {
      for (FileSlice slice : cut(task)) {
        Bin bin = open.stream().filter(b -> b.fits(slice)).findFirst().orElse(null);
        if (bin == null) {
          bin = new Bin(capacity);
          splits.add(bin.slices);
          open.add(bin);
          if (open.size() > options.lookback()) {
            open.remove();
          }
        }
        bin.add(slice);
      }
    }
    return splits;
  }

  private List<FileSlice> cut(FileTask task) {
    DataFile file = task.file();
    if (!cutsFiles || file.fileSizeBytes() <= targetBytes) {
      return List.of(FileSlice.whole(task));
    }
    List<FileSlice> slices = new ArrayList<>();
    long start = 0;
    // The first offset is where the header ends. Offsets out of order or range are passed over.
    for (long offset : file.splitOffsets().stream().skip(1).toList()) {
      if (offset > start && offset < file.fileSizeBytes()) {
        cutInside(new FileSlice(task, start, offset), slices);
        start = offset;
      }
    }
    cutInside(new FileSlice(task, start, FileRead.END), slices);
    return slices;
  }

  /** A Parquet row group can be entered at any page, at the price of reading its dictionaries. */
  private void cutInside(FileSlice slice, List<FileSlice> slices) {
    long size = Math.max(targetBytes, WORTH_A_TASK_BYTES);
    boolean divisible =
        slice.task().file().format() == FileFormat.PARQUET && slice.length() > size + size / 2;
    long pieces = divisible ? (slice.length() + size - 1) / size : 1;
    long step = slice.length() / pieces;
    for (long piece = 0; piece < pieces; piece++) {
      long start = slice.start() + piece * step;
      slices.add(
          new FileSlice(slice.task(), start, piece == pieces - 1 ? slice.end() : start + step));
    }
  }

  private long weight(FileSlice slice) {
    return Math.max(slice.length(), options.openFileBytes());
  }

  private final class Bin {
    private final List<FileSlice> slices = new ArrayList<>();
    private final long capacity;
    private long bytes;

    Bin(long capacity) {
      this.capacity = capacity;
    }

    boolean fits(FileSlice slice) {
      return bytes + addedWeight(slice) <= capacity;
    }

    void add(FileSlice slice) {
      bytes += addedWeight(slice);
      if (continues(slice)) {
        FileSlice last = slices.remove(slices.size() - 1);
        slices.add(new FileSlice(slice.task(), last.start(), slice.end()));
      } else {
        slices.add(slice);
      }
    }

    private long addedWeight(FileSlice slice) {
      return continues(slice) ? slice.length() : weight(slice);
    }

    private boolean continues(FileSlice slice) {
      if (slices.isEmpty()) {
        return false;
      }
      FileSlice last = slices.get(slices.size() - 1);
      return last.end() == slice.start()
          && last.task().file().key().equals(slice.task().file().key());
    }
  }
}
