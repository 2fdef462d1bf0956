package dev.serac.parquet.page;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * Compresses the pages of one column, and where the level is left to us, tries now and then which
 * settings suit them. Level 1 takes half the time of zstd's default, level 3, and is about as
 * small, but for prose. Numbers and keys mostly resemble their neighbours, and come out smaller and
 * faster still when nothing else is searched.
 *
 * <p>Threads may race on the fields: any outcome is a valid choice.
 */
final class CompressionChoice {
  private static final Compression FAST = new Compression(CompressionCodecName.ZSTD, 1);
  private static final Compression THOROUGH = new Compression(CompressionCodecName.ZSTD, 3);
  private static final Compression NEAR =
      new Compression(CompressionCodecName.ZSTD, 1, Compression.Tuning.NEAR_MATCHES);

  /** Twice the time must buy at least this. */
  private static final double THOROUGH_SIZE_RATIO = 0.91;

  private static final int MIN_TRIAL_BYTES = 32 << 10;

  /** A trial is not worth it for the page or two that a small change encodes. */
  private static final int FIRST_TRIAL = 3;

  private static final int PAGES_BETWEEN_TRIALS = 128;

  private final Compression configured;
  private Compression chosen;
  private int pagesUntilTrial = FIRST_TRIAL;

  CompressionChoice(Compression configured) {
    this.configured = configured;
    this.chosen = configured;
  }

  ByteBuffer compress(Workspace workspace, byte[] page, int offset, int length) throws IOException {
    if (configured.tuning() != Compression.Tuning.ADAPTIVE || length < MIN_TRIAL_BYTES) {
      return workspace.compress(configured, page, offset, length);
    }
    if (--pagesUntilTrial > 0) {
      return workspace.compress(chosen, page, offset, length);
    }
    pagesUntilTrial = PAGES_BETWEEN_TRIALS;
    int fast = workspace.compress(FAST, page, offset, length).remaining();
    int near = workspace.compress(NEAR, page, offset, length).remaining();
    ByteBuffer thorough = workspace.compress(THOROUGH, page, offset, length);
    if (thorough.remaining() < THOROUGH_SIZE_RATIO * Math.min(fast, near)) {
      chosen = THOROUGH;
    } else {
      chosen = near < fast ? NEAR : FAST;
    }
    return thorough;
  }
}
