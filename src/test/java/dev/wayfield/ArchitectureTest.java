package dev.wayfield;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.apache.commons.lang3.StringUtils.substringBefore;
import static org.apache.commons.lang3.StringUtils.substringBeforeLast;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.avro.specific.AvroGenerated;
import org.junit.jupiter.api.Test;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/test/"))
          .importPackages("dev.wayfield");

  /** What each package may use besides events. Only cli may use all, and nothing may use it. */
  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          entry("events", ""),
          entry("map", ""),
          entry("routing", "map state"),
          entry("state", ""),
          entry("engine", "map routing state"),
          entry("formats", "map"),
          entry("kafka", ""),
          entry("client", "kafka"),
          entry("deployment", "client kafka"),
          entry("vda5050", "client kafka"),
          entry("streams", "client deployment engine kafka map state"),
          entry("replay", "client deployment engine kafka map routing state"),
          entry("local", "engine formats replay"),
          entry(
              "tools", "client deployment engine formats kafka map replay routing state streams"));

  private static final String[] DETERMINISTIC = packages("map routing state engine");

  @Test
  void eachPackageUsesOnlyThoseBelowIt() {
    Set<String> strays = new TreeSet<>();
    for (JavaClass origin : CLASSES) {
      String from = part(origin);
      if (!from.equals("cli")) {
        assertThat(MAY_USE).containsKey(from);
        List<String> allowed = List.of((from + " events " + MAY_USE.get(from)).split(" ", -1));
        origin.getDirectDependenciesFromSelf().stream()
            .map(dependency -> dependency.getTargetClass().getBaseComponentType())
            .filter(target -> target.getPackageName().startsWith("dev.wayfield."))
            .filter(target -> !allowed.contains(part(target)))
            .forEach(target -> strays.add(origin.getName() + " -> " + target.getName()));
      }
    }
    assertThat(strays).isEmpty();
  }

  /** At each level, every subpackage counts as one part, and the level's own classes as another. */
  @Test
  void noPackagesFormACycleAtAnyDepth() {
    Set<String> levels = new TreeSet<>();
    for (JavaClass type : CLASSES) {
      for (String name = type.getPackageName();
          name.contains(".");
          name = substringBeforeLast(name, ".")) {
        levels.add(name);
      }
    }
    for (String level : levels) {
      slices().assignedFrom(new PartsOf(level)).should().beFreeOfCycles().check(CLASSES);
    }
  }

  @Test
  void noTwoClassesShareAName() throws IOException {
    Stream<String> generated =
        CLASSES.stream()
            .filter(type -> type.isTopLevelClass() && type.isAnnotatedWith(AvroGenerated.class))
            .map(type -> type.getSimpleName() + ".java");
    try (Stream<Path> files = Files.walk(Path.of("src"))) {
      Stream<String> written =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.matches("\\w+\\.java"));
      assertThat(Stream.concat(generated, written)).doesNotHaveDuplicates();
    }
  }

  /** Kafka has no public way to start a broker. */
  @Test
  void onlyTheEmbeddedBrokerUsesKafkasInternals() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.wayfield.tools.embedded")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "kafka\\..*|org\\.apache\\.kafka\\.(.*\\.internals|common\\.utils|server|metadata)\\..*"
                + "|.*\\.(DefaultSslEngineFactory|JaasContext)")
        .check(CLASSES);
  }

  @Test
  void thePlannerHasNoKafkaThreadOrRandomSource() {
    noClasses()
        .that()
        .resideInAnyPackage(DETERMINISTIC)
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "org\\.apache\\.kafka\\..*|java\\.lang\\.Thread|java\\.time\\.(Clock|Instant)"
                + "|java\\.util\\.(UUID|.*Random.*|concurrent\\.Executor.*)")
        .check(CLASSES);
  }

  @Test
  void thePlannerReadsNoClockAndUsesNoMathsThatVariesByMachine() {
    String banned =
        "java\\.lang\\.(System\\.(currentTimeMillis|nanoTime)"
            + "|Math\\.(random|a?(sin|cos|tan)2?|exp|log|log10|pow|cbrt|hypot))\\(.*";
    noClasses()
        .that()
        .resideInAnyPackage(DETERMINISTIC)
        .should()
        .callMethodWhere(
            describe(
                "it depends on the machine",
                (JavaCall<?> call) -> call.getTarget().getFullName().matches(banned)))
        .check(CLASSES);
  }

  /**
   * An uploaded map must not reach the server's disk, so readers leave the finding of files to a
   * FileLocator.
   */
  @Test
  void noMapReaderLooksForFilesByItself() {
    noClasses()
        .that()
        .resideInAPackage("dev.wayfield.formats..")
        .and()
        .resideOutsideOfPackage("dev.wayfield.formats.source")
        .should()
        .callMethodWhere(
            describe(
                "it finds a file",
                (JavaCall<?> call) ->
                    call.getTarget()
                        .getFullName()
                        .matches(
                            "java\\.nio\\.file\\.(Path\\.(of|resolve.*)|Paths\\.get|Files\\.(list|walk.*|find|newDirectoryStream))\\(.*")))
        .check(CLASSES);
  }

  @Test
  void aClientNeedsNoOptionalDependency() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("client kafka events"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.kafka.streams..",
            "kafka..",
            "io.javalin..",
            "io.micrometer..",
            "picocli..",
            "ch.qos..")
        .check(CLASSES);
  }

  /** Whole classes count, so no call that a test happens to miss can need one of these. */
  @Test
  void aLocalPlannerReachesNeitherKafkaNorAnOptionalDependency() {
    noClasses()
        .that()
        .resideInAPackage("dev.wayfield.local")
        .should()
        .transitivelyDependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.kafka..",
            "kafka..",
            "io.javalin..",
            "io.micrometer..",
            "picocli..",
            "ch.qos..",
            "me.tongfei..",
            "org.HdrHistogram..")
        .check(CLASSES);
  }

  private record PartsOf(String level) implements SliceAssignment {
    @Override
    public SliceIdentifier getIdentifierOf(JavaClass type) {
      String name = type.getPackageName() + ".";
      return name.startsWith(level + ".")
          ? SliceIdentifier.of(
              level + "." + substringBefore(name.substring(level.length() + 1), "."))
          : SliceIdentifier.ignore();
    }

    @Override
    public String getDescription() {
      return "the parts of " + level;
    }
  }

  private static String part(JavaClass type) {
    return type.getPackageName().split("\\.", -1)[2];
  }

  private static String[] packages(String names) {
    return Arrays.stream(names.split(" "))
        .map(name -> "dev.wayfield." + name + "..")
        .toArray(String[]::new);
  }
}
