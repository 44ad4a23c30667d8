package dev.wayfield.faults;

import dev.wayfield.cli.Main;
import java.io.IOException;
import java.io.OutputStream;

/** The program, in a process that ends with its parent, however that one dies. */
public final class ChildMain {
  private ChildMain() {}

  public static void main(String[] args) {
    endWithParent();
    Main.main(args);
  }

  /** The parent holds this process's standard input open for as long as it lives. */
  static void endWithParent() {
    var watcher = new Thread(ChildMain::haltAtEndOfInput, "parent-watcher");
    watcher.setDaemon(true);
    watcher.start();
  }

  private static void haltAtEndOfInput() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      // A broken pipe also means that the parent is gone.
    }
    Runtime.getRuntime().halt(1);
  }
}
