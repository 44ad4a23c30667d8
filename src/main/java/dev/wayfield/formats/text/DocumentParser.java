package dev.wayfield.formats.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import java.io.IOException;
import java.io.Reader;
import java.util.IdentityHashMap;
import java.util.stream.Collectors;

/** Parses JSON, YAML and TMX files into trees. */
public final class DocumentParser {
  private DocumentParser() {}

  /** Parses JSON, or Tiled's XML if the file starts with a tag. */
  public static DocumentNode parse(MapSource source) throws IOException {
    return TextSample.of(source).startsWith("<") ? TmxParser.parse(source) : json(source);
  }

  /** A file with several values, such as one GeoJSON feature to a line, gives a list of them. */
  private static DocumentNode json(MapSource source) throws IOException {
    JsonFactory factory =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxDocumentLength(FileLimits.DOCUMENT_CHARS)
                    .maxStringLength(FileLimits.DOCUMENT_CHARS)
                    .build())
            .build();
    return parse(source, factory, "JSON");
  }

  public static DocumentNode yaml(MapSource source) throws IOException {
    JsonFactory factory =
        YAMLFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
    return parse(source, factory, "YAML");
  }

  private static DocumentNode parse(MapSource source, JsonFactory factory, String language)
      throws IOException {
    try (Reader text = TextFiles.open(source.file());
        JsonParser parser = factory.createParser(text)) {
      IdentityHashMap<JsonNode, Integer> lines = new IdentityHashMap<>();
      ObjectReader reader = new ObjectMapper().reader(nodeFactory(source, parser, lines));
      ArrayNode values = JsonNodeFactory.instance.arrayNode();
      while (parser.nextToken() != null) {
        JsonNode value = reader.readTree(parser);
        values.add(value);
      }
      return DocumentNode.root(source, values.size() == 1 ? values.get(0) : values, lines);
    } catch (StreamConstraintsException e) {
      String cause = e.getOriginalMessage().replaceAll(", from `.*`", "");
      throw source.error("the " + language + " is over a limit: " + cause, "use a smaller map");
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw source.error(
          at == null ? MapFormatException.NO_LINE : at.getLineNr(),
          "not valid " + language + ": " + withoutExcerpts(e.getOriginalMessage()),
          "fix the syntax there");
    }
  }

  /** Removes the quoted source lines and the hints on parser settings from a parser's message. */
  private static String withoutExcerpts(String message) {
    return message
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith(" "))
        .collect(Collectors.joining(", "))
        .replaceAll("\\[Source: [^;]*; ([^\\]]*)]", "$1")
        .replaceAll(": enable `.*| \\(for root.*", "");
  }

  /** Notes the line of each object, and refuses the aliases of YAML. */
  private static JsonNodeFactory nodeFactory(
      MapSource source, JsonParser parser, IdentityHashMap<JsonNode, Integer> lines) {
    return new JsonNodeFactory() {
      private static final long serialVersionUID = 1;

      @Override
      public ObjectNode objectNode() {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        lines.put(object, parser.currentTokenLocation().getLineNr());
        return object;
      }

      @Override
      public TextNode textNode(String text) {
        // Jackson gives an alias as its name, so what it stands for would be lost.
        if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
          throw source.error(
              parser.currentTokenLocation().getLineNr(),
              MapSource.quote("*" + text) + " is an alias, which is not read",
              "write its value out");
        }
        return super.textNode(text);
      }
    };
  }
}
