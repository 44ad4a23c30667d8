package dev.wayfield.upgrade;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.StoredFormat;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.compiler.specific.SpecificCompiler;
import org.apache.avro.generic.GenericData;

/**
 * Builds the program as it would be with one more optional field in every record, in a new stored
 * format.
 */
final class NextRelease {
  static final String NEW_FIELD = "addedLater";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Path MAIN_SOURCES = Path.of("src/main/java");
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private NextRelease() {}

  /** Returns a loader that shares only the JDK with this one, and prefers the changed classes. */
  static URLClassLoader build(Path folder) throws Exception {
    Path sources = folder.resolve("sources");
    Path classes = folder.resolve("classes");
    generateRecords(sources);
    raiseStoredFormat(sources);
    compile(sources, classes);

    List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
    for (String entry : CLASS_PATH.split(File.pathSeparator, -1)) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  /** One instance of each generated record class. */
  static List<EventRecord> prototypes() throws ReflectiveOperationException {
    List<EventRecord> prototypes = new ArrayList<>();
    for (JavaClass type :
        new ClassFileImporter()
            .importPackagesOf(EventRecord.class)
            .get(EventRecord.class)
            .getSubclasses()) {
      prototypes.add((EventRecord) type.reflect().getConstructor().newInstance());
    }
    return prototypes;
  }

  private static void generateRecords(Path sources) throws Exception {
    List<EventRecord> prototypes = prototypes();
    JsonNode schemas =
        JSON.readTree(
            Schema.createUnion(prototypes.stream().map(EventRecord::getSchema).toList())
                .toString());
    addField(schemas);
    var compiler = new SpecificCompiler(new Schema.Parser().parse(schemas.toString()));
    compiler.setStringType(GenericData.StringType.String);
    compiler.setRecordSpecificClass(EventRecord.class.getName());
    compiler.compileToDestination(null, sources.toFile());
    for (EventRecord prototype : prototypes) {
      keepConstructor(prototype.getClass(), sources);
    }
  }

  /** The field goes first, so that a reader with the wrong schema gets every other field wrong. */
  private static void addField(JsonNode schema) {
    schema.forEach(NextRelease::addField);
    if (schema.get("fields") instanceof ArrayNode fields) {
      fields
          .insertObject(0)
          .put("name", NEW_FIELD)
          .putNull("default")
          .putArray("type")
          .add("null")
          .add("long");
    }
  }

  /** The compiled program calls the all-fields constructor that the class has today. */
  private static void keepConstructor(Class<?> type, Path sources) throws IOException {
    Path file = sourceFile(sources, type);
    String source = Files.readString(file);
    var text = new StringBuilder(source.substring(0, source.lastIndexOf('}')));
    for (Constructor<?> constructor : type.getConstructors()) {
      Class<?>[] types = constructor.getParameterTypes();
      if (types.length > 0) {
        text.append(
            "public %s(%s) { this(null, %s); }%n"
                .formatted(
                    type.getSimpleName(),
                    IntStream.range(0, types.length)
                        .mapToObj(i -> types[i].getCanonicalName() + " p" + i)
                        .collect(joining(", ")),
                    IntStream.range(0, types.length)
                        .mapToObj(i -> "p" + i)
                        .collect(joining(", "))));
      }
    }
    Files.writeString(file, text.append('}'));
  }

  /** The format's number is a constant, so each class that names it is compiled again too. */
  private static void raiseStoredFormat(Path sources) throws IOException {
    for (Path file : javaFiles(MAIN_SOURCES)) {
      String source = Files.readString(file);
      if (file.equals(sourceFile(MAIN_SOURCES, StoredFormat.class))) {
        source = source.replace("CURRENT = ", "CURRENT = 1 + ");
      } else if (!source.contains(StoredFormat.class.getSimpleName() + ".CURRENT")) {
        continue;
      }
      Path copy = sources.resolve(MAIN_SOURCES.relativize(file));
      Files.createDirectories(copy.getParent());
      Files.writeString(copy, source);
    }
  }

  private static void compile(Path sources, Path classes) throws IOException {
    List<String> args =
        new ArrayList<>(
            List.of(
                "-proc:none", "-encoding", "UTF-8", "-cp", CLASS_PATH, "-d", classes.toString()));
    javaFiles(sources).forEach(file -> args.add(file.toString()));
    var log = new StringWriter();
    var out = new PrintWriter(log);
    int status =
        ToolProvider.findFirst("javac").orElseThrow().run(out, out, args.toArray(String[]::new));
    assertThat(status).as(log.toString()).isZero();
  }

  private static List<Path> javaFiles(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.filter(file -> file.toString().endsWith(".java")).toList();
    }
  }

  private static Path sourceFile(Path root, Class<?> type) {
    return root.resolve(type.getName().replace('.', '/') + ".java");
  }
}
