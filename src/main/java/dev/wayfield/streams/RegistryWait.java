package dev.wayfield.streams;

import dev.wayfield.registry.RegistryRetry;

/** Holds the service's one policy for waiting on the registry. */
final class RegistryWait {
  final RegistryRetry retry = new RegistryRetry();

  void stop() {
    retry.stop();
  }
}
