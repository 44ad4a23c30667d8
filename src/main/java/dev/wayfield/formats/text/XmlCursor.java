package dev.wayfield.formats.text;

import static dev.wayfield.formats.source.MapSource.quote;

import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.lang3.StringUtils;

/** A cursor over the elements of an XML file. It never loads a DTD or expands an entity. */
public final class XmlCursor implements Closeable {
  private static final int MAX_DEPTH = 200;

  private final MapSource source;
  private final Reader file;
  private final XMLStreamReader reader;
  private final StringBuilder text = new StringBuilder();
  private long textChars;

  public XmlCursor(MapSource source) throws IOException {
    // The parser would reject entities too, but its message would call them undeclared.
    if (TextSample.of(source).text().contains("<!ENTITY")) {
      throw source.error("the file declares XML entities, which are off", "write their values out");
    }
    this.source = source;
    this.file = TextFiles.open(source.file());
    try {
      this.reader = factory().createXMLStreamReader(file);
    } catch (XMLStreamException e) {
      file.close();
      throw malformed(source, e);
    }
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
    factory.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
    // Without a DTD these limits only count escapes such as &amp;, and would reject large extracts.
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    return factory;
  }

  /** Enters the current element's next child, or leaves the element and returns false. */
  public boolean nextChild() {
    text.setLength(0);
    try {
      while (reader.hasNext()) {
        int event = reader.next();
        if (event == XMLStreamConstants.START_ELEMENT) {
          return true;
        } else if (event == XMLStreamConstants.END_ELEMENT) {
          return false;

        } else if (event == XMLStreamConstants.CHARACTERS) {
          keepText();
        }
      }
      return false;
    } catch (XMLStreamException e) {
      throw malformed(source, e);
    }
  }

  /** Leaves the current element, whatever remains in it. */
  public void skip() {
    while (nextChild()) {
      skip();
    }
  }

  /** Reads on from the end of the root, so that a second document is refused and not dropped. */
  public void finish() {
    nextChild();
  }

  /** The current element's name, in lower case. */
  public String name() {
    return reader.getLocalName().toLowerCase(Locale.ROOT);
  }

  /** The attributes of the element just entered, by their names in lower case. */
  public Map<String, String> attributes() {
    Map<String, String> attributes = new LinkedHashMap<>();
    for (int i = 0; i < reader.getAttributeCount(); i++) {
      String name = reader.getAttributeLocalName(i).toLowerCase(Locale.ROOT);
      attributes.put(name, reader.getAttributeValue(i).strip());
    }
    return attributes;
  }

  /** The text before the end of the element just left. */
  public String text() {
    return text.toString().strip();
  }

  public int line() {
    return reader.getLocation().getLineNumber();
  }

  public MapFormatException error(String cause, String remedy) {
    return source.error(line(), cause, remedy);
  }

  public MapFormatException badAttribute(String name, String value, String expected) {
    return error(name + " of <" + name() + "> is " + quote(value), "it must be " + expected);
  }

  private void keepText() {
    if (!reader.isWhiteSpace()) {
      textChars += reader.getTextLength();
      FileLimits.checkCount(
          source, line(), textChars, FileLimits.DOCUMENT_CHARS, "characters of text");
      text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
    }
  }

  private static MapFormatException malformed(MapSource source, XMLStreamException failure) {
    if (failure.getNestedException() instanceof IOException unread) {
      return MapFormatException.unreadable(source.file(), unread);
    }
    String message = String.valueOf(failure.getMessage());
    String cause = StringUtils.stripEnd(message.replaceFirst("(?s).*Message: ", ""), ".");
    int line = failure.getLocation() == null ? 0 : failure.getLocation().getLineNumber();
    return source.error(line, "not valid XML: " + cause, "fix the syntax there");
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
