package dev.serac.shell;

/** How a statement or a script ended. */
enum Outcome {
  DONE(0),
  FAILED(1),
  /** Exits as shells report a process that Ctrl-C ended. */
  CANCELLED(130);

  private final int exitStatus;

  Outcome(int exitStatus) {
    this.exitStatus = exitStatus;
  }

  int exitStatus() {
    return exitStatus;
  }
}
