package dev.wayfield.vda5050.vehicle;

import dev.wayfield.vda5050.message.VehicleAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * Says what some vehicles are.
 *
 * @param manufacturer as in their topics; {@code *} stands for any text, here and in {@code serial}
 * @param agent their name, in which {@code {manufacturer}} and {@code {serial}} are filled in
 * @param tolerance in metres, how near a vehicle must come to a node, and to its edges to be clear
 *     of those before
 * @param maxOffset in metres, how far from its edges a vehicle may be and still be driven
 * @param curve in metres, how far they leave the straight line on a curved edge; null if not stated
 */
public record VehicleRule(
    String manufacturer,
    String serial,
    String agent,
    String map,
    String profile,
    double tolerance,
    double maxOffset,
    @Nullable Double curve) {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(manufacturer|serial)}");

  boolean matches(VehicleAddress address) {
    return FilenameUtils.wildcardMatch(address.manufacturer(), manufacturer)
        && FilenameUtils.wildcardMatch(address.serial(), serial);
  }

  String agentOf(VehicleAddress address) {
    return PLACEHOLDER
        .matcher(agent)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1).equals("serial") ? address.serial() : address.manufacturer()));
  }
}
