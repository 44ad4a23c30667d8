package dev.wayfield.tools.embedded;

/** A refusal by the development registry, under Confluent's error code. */
final class RestError extends RuntimeException {
  private static final long serialVersionUID = 1;

  static final int SUBJECT_NOT_FOUND = 40401;
  static final int VERSION_NOT_FOUND = 40402;
  static final int SCHEMA_NOT_FOUND = 40403;
  static final int INCOMPATIBLE = 40901;
  static final int INVALID_SCHEMA = 42201;
  static final int INVALID_VERSION = 42202;
  static final int INVALID_LEVEL = 42203;

  private final int code;

  /** The code is an HTTP status, or one with two more digits. */
  RestError(int code, String message) {
    super(message);
    this.code = code;
  }

  int code() {
    return code;
  }

  int status() {
    return code > 999 ? code / 100 : code;
  }
}
