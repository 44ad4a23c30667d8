package dev.wayfield.tools.picture;

import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.LoggerFactory;

/**
 * The text under a map: a bold line, plain ones, and the scale of a heat map. On a machine with no
 * fonts it is left out.
 *
 * @param maxCost the highest cost in the heat map, or 0 for no scale
 */
record Caption(List<String> lines, double maxCost) {
  private static final int LINE_PIXELS = 20;
  private static final int TEXT_POINTS = 14;
  private static final int SCALE_PIXELS = 120;
  private static final int MAX_LINE_CHARS = 100;
  private static final FontRenderContext MEASURE = new FontRenderContext(null, true, false);
  private static final boolean HAS_FONTS = hasFonts();

  Caption {
    lines = lines.stream().map(line -> StringUtils.abbreviate(line, MAX_LINE_CHARS)).toList();
  }

  Dimension size() {
    if (!HAS_FONTS) {
      return new Dimension();
    }
    int width = maxCost > 0 ? SCALE_PIXELS + width(scaleText(), false) : 0;
    for (int i = 0; i < lines.size(); i++) {
      width = Math.max(width, width(lines.get(i), i == 0));
    }
    int rows = lines.size() + (maxCost > 0 ? 1 : 0);
    return new Dimension(width, rows == 0 ? 0 : rows * LINE_PIXELS + LINE_PIXELS / 4);
  }

  void paint(Graphics2D graphics, int top) {
    if (!HAS_FONTS) {
      return;
    }
    for (int i = 0; i < lines.size(); i++) {
      write(graphics, lines.get(i), i == 0, 0, top + (i + 1) * LINE_PIXELS);
    }
    if (maxCost > 0) {
      int baseline = top + (lines.size() + 1) * LINE_PIXELS;
      for (int x = 0; x < SCALE_PIXELS; x++) {
        graphics.setColor(Palette.heat((double) x / (SCALE_PIXELS - 1)));
        graphics.fillRect(x, baseline - 11, 1, 12);
      }
      write(graphics, scaleText(), false, SCALE_PIXELS, baseline);
    }
  }

  private String scaleText() {
    BigDecimal rounded = BigDecimal.valueOf(maxCost).round(new MathContext(4));
    return "  cost to the goal, 0 to " + rounded.stripTrailingZeros().toPlainString();
  }

  private static void write(Graphics2D graphics, String text, boolean bold, int x, int baseline) {
    graphics.setColor(Palette.INK);
    graphics.setFont(font(bold));
    graphics.drawString(text, x, baseline);
  }

  private static int width(String text, boolean bold) {
    return (int) Math.ceil(font(bold).getStringBounds(text, MEASURE).getWidth());
  }

  private static Font font(boolean bold) {
    return new Font(Font.SANS_SERIF, bold ? Font.BOLD : Font.PLAIN, TEXT_POINTS);
  }

  private static boolean hasFonts() {
    try {
      return width("Wayfield", false) > 0;
    } catch (RuntimeException | LinkageError | InternalError e) {
      // Which of these the JDK throws depends on whether FreeType or only the fonts are missing.
      LoggerFactory.getLogger(Caption.class)
          .warn("No font is installed, so pictures lack captions");
      return false;
    }
  }
}
