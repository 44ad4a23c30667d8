package dev.wayfield.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.cli.support.Console;
import dev.wayfield.client.Cluster;
import dev.wayfield.tools.embedded.SharedCluster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Runs a command in this JVM. Arguments may be paths or numbers. */
public final class Cli {
  private Cli() {}

  public record Result(int status, String out, String err) {
    /** The JSON values on stdout, in order. */
    public List<JsonNode> json() {
      try {
        return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** A command's arguments, with the flags that point it at a cluster. */
  public static String[] on(Cluster cluster, Object... args) {
    Stream<String> flags = SharedCluster.flags(cluster).stream();
    return Stream.concat(Stream.of(args).map(String::valueOf), flags).toArray(String[]::new);
  }

  public static Result run(Object... args) {
    return runWithInput("", args);
  }

  public static Result runAt(Cluster cluster, Object... args) {
    return run((Object[]) on(cluster, args));
  }

  public static Result runWithInput(String stdin, Object... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status = runOn(new ByteArrayInputStream(stdin.getBytes(UTF_8)), out, err, args);
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** For a command that is fed or watched while it runs on another thread. */
  public static int runOn(InputStream in, OutputStream out, OutputStream err, Object... args) {
    String[] words = Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
    return Main.run(Console.of(in, out, err, false, false), words);
  }
}
