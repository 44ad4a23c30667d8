package dev.wayfield.cli.options;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a number of bytes as Java's own flags write it: 4096, 64k, 512m or 2g. */
final class SizeConverter implements ITypeConverter<Long> {
  private static final Pattern SIZE = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?) ?(?:([kmg])i?)?b?");

  @Override
  public Long convert(String text) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new TypeConversionException("'" + text + "' is not a size such as 512m or 2g");
    }
    int power = size.group(2) == null ? 0 : 1 + "kmg".indexOf(size.group(2));
    return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
  }
}
