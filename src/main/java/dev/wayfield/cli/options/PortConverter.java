package dev.wayfield.cli.options;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a TCP port, or 0 for a free one. */
public final class PortConverter implements ITypeConverter<Integer> {
  @Override
  public Integer convert(String text) {
    if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > 65_535) {
      throw new TypeConversionException("'" + text + "' is not a port from 0 to 65535");
    }
    return Integer.valueOf(text);
  }
}
