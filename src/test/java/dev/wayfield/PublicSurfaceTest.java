package dev.wayfield;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.Place;
import dev.wayfield.local.LocalPlanner;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecordBuilderBase;
import org.junit.jupiter.api.Test;

/** Holds what docs/reference/clients.md calls public. */
class PublicSurfaceTest {
  private static final Path LISTING = Path.of("src/test/resources/public-surface.txt");
  private static final Path FOUND = Path.of("target/public-surface.txt");

  private static final Pattern TYPE_NAME = Pattern.compile("(?:[a-z]\\w*\\.)+[A-Z][\\w$]*");

  /** What a client inherits, and the one type of Kafka Streams that embedding hands out. */
  private static final String LIBRARY_TYPES =
      "java\\..*|org\\.apache\\.(avro|kafka\\.common)\\..*|org\\.apache\\.kafka\\.streams\\.Topology";

  private static final List<Class<?>> SURFACE =
      Stream.of(
              typesBeside(WayfieldClient.class),
              typesBeside(LocalPlanner.class),
              typesBeside(Place.class),
              Stream.<Class<?>>of(WayfieldService.class, ServiceOptions.class))
          .flatMap(types -> types)
          .flatMap(PublicSurfaceTest::withNested)
          .sorted(Comparator.comparing(Class::getName))
          .toList();

  @Test
  void isWhatTheListingSays() throws IOException {
    List<String> found = SURFACE.stream().flatMap(PublicSurfaceTest::listing).toList();
    Files.createDirectories(FOUND.getParent());
    Files.write(FOUND, found);
    assertThat(found)
        .as(
            "A released line may never change or go. To accept an addition, run: cp %s %s",
            FOUND, LISTING)
        .containsExactlyElementsOf(Files.readAllLines(LISTING));
  }

  @Test
  void namesNoInternalType() {
    assertThat(SURFACE.stream().flatMap(PublicSurfaceTest::leaks)).isEmpty();
  }

  @Test
  void aLeakIsSeenInsideATypeArgument() {
    assertThat(leaks(Leaky.class))
        .singleElement()
        .asString()
        .endsWith(SharedData.class.getSimpleName());
  }

  interface Leaky {
    List<? extends SharedData> leak(Place place);
  }

  private static Stream<String> leaks(Class<?> type) {
    List<String> allowed = SURFACE.stream().map(Class::getName).toList();
    return Stream.concat(
            Stream.of(supertypes(type)), members(type).map(PublicSurfaceTest::signature))
        .flatMap(text -> TYPE_NAME.matcher(text).results().map(MatchResult::group))
        .filter(name -> !allowed.contains(name) && !name.matches(LIBRARY_TYPES))
        .map(name -> type.getName() + " names " + name);
  }

  /** Of what Avro generates only the getters are listed, since all else follows from them. */
  private static Stream<String> listing(Class<?> type) {
    if (SpecificRecordBuilderBase.class.isAssignableFrom(type)) {
      return Stream.of();
    }
    boolean generated = type.getSuperclass() == EventRecord.class;
    String heading = type.toGenericString() + shorten(supertypes(type));
    return Stream.concat(
        Stream.of(heading),
        members(type)
            .filter(member -> !generated || isGetter(member))
            .filter(member -> !type.isEnum() || (member instanceof Field f && f.isEnumConstant()))
            .map(member -> "  " + shorten(signature(member)))
            .sorted());
  }

  private static boolean isGetter(Member member) {
    return !Modifier.isStatic(member.getModifiers())
        && member.getName().matches("get(?!Schema$|SpecificData$).+");
  }

  private static String supertypes(Class<?> type) {
    String names =
        Stream.concat(
                Stream.of(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
            .filter(parent -> parent != null && !Objects.equals(parent, Object.class))
            .map(Type::getTypeName)
            .collect(joining(", "));
    return names.isEmpty() ? "" : " : " + names;
  }

  private static Stream<Member> members(Class<?> type) {
    return Stream.<Member[]>of(
            type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
        .flatMap(Arrays::stream)
        .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic());
  }

  private static String signature(Member member) {
    String text =
        member instanceof Field field
            ? field.toGenericString()
            : ((Executable) member).toGenericString();
    String owner = member.getDeclaringClass().getName();
    return text.replace(owner + "." + member.getName(), member.getName())
        .replaceAll("\\b(public|synchronized) ", "");
  }

  private static String shorten(String signature) {
    return signature.replaceAll("\\b(java|dev\\.wayfield)\\.([a-z]+\\.)*", "");
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private static Stream<Class<?>> withNested(Class<?> type) {
    return isVisible(type.getModifiers())
        ? Stream.concat(
            Stream.of(type),
            Arrays.stream(type.getDeclaredClasses()).flatMap(PublicSurfaceTest::withNested))
        : Stream.of();
  }

  /** The top-level types of one package, less those of the tests and of its sub-packages. */
  private static Stream<Class<?>> typesBeside(Class<?> known) {
    String name = known.getPackageName();
    return new ClassFileImporter()
            .withImportOption(
                location -> !location.matches(Pattern.compile(".*/test(-classes)?/dev/.*")))
            .importPackages(name)
            .stream()
            .filter(type -> type.isTopLevelClass() && type.getPackageName().equals(name))
            .<Class<?>>map(JavaClass::reflect);
  }
}
