package dev.wayfield;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/test/"))
          .importPackages("dev.wayfield");

  /** What each package may use. Only cli may use all, and nothing may use it. */
  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          entry("events", ""),
          entry("map", "events"),
          entry("formats", "events map"),
          entry("picture", "events map"),
          entry("queue", ""),
          entry("search", "events map queue table"),
          entry("table", "map queue"),
          entry("compare", "events formats map picture search table"),
          entry("planner", "events map queue search table"),
          entry("registry", "events"),
          entry("client", "events registry"),
          entry("deadletters", "client events planner"),
          entry("mirror", "client events planner"),
          entry("setup", "client events"),
          entry("streams", "client events map planner registry setup"),
          entry("doctor", "client events registry setup streams"),
          entry("embedded", "client streams"),
          entry("replay", "client events map planner table"),
          entry("sim", "client events map"),
          entry("load", "client events map registry sim streams"),
          entry("web", "client events formats map mirror planner replay search table"));

  private static final String[] DETERMINISTIC = packages("map queue search table planner");

  @Test
  void eachPackageUsesOnlyThoseBelowIt() {
    Set<String> strays = new TreeSet<>();
    for (JavaClass origin : CLASSES) {
      String from = part(origin);
      if (!from.equals("cli")) {
        assertThat(MAY_USE).containsKey(from);
        List<String> allowed = List.of((from + " " + MAY_USE.get(from)).split(" ", -1));
        origin.getDirectDependenciesFromSelf().stream()
            .map(dependency -> dependency.getTargetClass().getBaseComponentType())
            .filter(target -> target.getPackageName().startsWith("dev.wayfield."))
            .filter(target -> !allowed.contains(part(target)))
            .forEach(target -> strays.add(origin.getName() + " -> " + target.getName()));
      }
    }
    assertThat(strays).isEmpty();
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

  @Test
  void aClientNeedsNoOptionalDependency() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("client registry events"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.kafka.streams..",
            "kafka..",
            "io.javalin..",
            "io.micrometer..",
            "picocli..",
            "ch.qos..",
            "org.apache.commons.io..",
            "org.apache.commons.csv..")
        .check(CLASSES);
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
