package dev.wayfield.faults;

import dev.wayfield.cli.Main;
import java.io.IOException;
import java.io.OutputStream;

/** The program, in a process that ends with its parent, however that one dies. */
public final class Tethered {
  private Tethered() {}

  public static void main(String[] args) {
    var tether = new Thread(Tethered::haltAtEndOfInput, "tether");
    tether.setDaemon(true);
    tether.start();
    Main.main(args);
  }

  private static void haltAtEndOfInput() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      // A broken pipe says the same.
    }
    Runtime.getRuntime().halt(1);
  }
}
