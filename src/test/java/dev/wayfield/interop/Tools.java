package dev.wayfield.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wayfield.Program;
import dev.wayfield.client.Cluster;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where the optional tools are. A test that asks for a missing one is skipped. */
final class Tools {
  private Tools() {}

  static Path python() {
    return require(
        "examples/python/.venv/bin/python", "install Python's client as examples/README.md says");
  }

  static Path nodeModules() {
    return require("examples/node/node_modules", "run npm install in examples/node");
  }

  static Path apicurio() throws IOException {
    return only(require("target/tools/apicurio", "run scripts/fetch-apicurio"), "*-runner.jar");
  }

  static Path packagedProgram() {
    return require("target/wayfield", "run mvn verify, which packages the program first");
  }

  /** The jar of one artifact in the packaged program. */
  static Path packagedLibrary(String artifact) throws IOException {
    return only(packagedProgram().resolve("lib"), artifact + "-[0-9]*.jar");
  }

  private static Path only(Path folder, String glob) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
      List<Path> found = new ArrayList<>();
      files.forEach(found::add);
      assertThat(found).as("%s in %s", glob, folder).hasSize(1);
      return found.get(0);
    }
  }

  /** A command that finds the cluster in the variables that the examples read. */
  static ProcessBuilder clientOf(Cluster cluster, Object... words) {
    requireUnsecured(cluster);
    ProcessBuilder builder = Program.command(words);
    Map<String, String> environment = builder.environment();
    environment.put("WAYFIELD_BOOTSTRAP_SERVER", cluster.bootstrapServers());
    environment.put("WAYFIELD_REGISTRY", Subjects.registryOf(cluster));
    environment.put("WAYFIELD_PREFIX", cluster.topics().prefix());
    return builder;
  }

  /** Other programs are told a cluster's addresses, and no credentials. */
  static void requireUnsecured(Cluster cluster) {
    String secured = "security\\.protocol=S.*|.*(auth|ssl)\\..*=.*";
    assumeTrue(
        cluster.settings().entrySet().stream().noneMatch(each -> each.toString().matches(secured)),
        "needs a cluster with neither TLS nor authentication");
  }

  static Path require(String path, String remedy) {
    assumeTrue(Files.exists(Path.of(path)), "needs " + path + "; " + remedy);
    return Path.of(path).toAbsolutePath();
  }
}
