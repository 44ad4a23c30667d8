package dev.wayfield.map;

/** A definition, edit or area that cannot be used. The message says why, in the user's terms. */
public final class MapException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MapException(String reason) {
    super(reason, null, false, false);
  }
}
