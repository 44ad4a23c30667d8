package dev.wayfield.events.internal;

/** A later release wrote this data. Going on would misread it, so the reader must stop. */
public final class NewerFormatException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public NewerFormatException(String data, String found) {
    super(
        "%s has format %s, and this version of Wayfield reads format %d; upgrade it"
            .formatted(data, found, StoredFormat.CURRENT));
  }
}
