package dev.wayfield.kafka.admin;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.text.CaseUtils;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/** Operations that a principal is allowed on some resources of one kind. */
public record AclGrant(
    ResourceType type, PatternType pattern, List<String> names, Set<AclOperation> operations) {

  public AclGrant {
    operations = Collections.unmodifiableSet(EnumSet.copyOf(operations));
  }

  public static AclGrant on(ResourceType type, List<String> names, AclOperation... operations) {
    return new AclGrant(type, PatternType.LITERAL, names, Set.of(operations));
  }

  public List<AclBinding> bindings(String principal) {
    List<AclBinding> bindings = new ArrayList<>();
    for (String name : names) {
      for (AclOperation operation : operations) {
        bindings.add(
            new AclBinding(
                new ResourcePattern(type, name, pattern),
                new AccessControlEntry(principal, "*", operation, AclPermissionType.ALLOW)));
      }
    }
    return bindings;
  }

  /**
   * The wanted operations that are not allowed. None if {@code allowed} is null: old brokers do not
   * say.
   */
  public static Set<AclOperation> lacking(
      Set<AclOperation> wanted, @Nullable Set<AclOperation> allowed) {
    Set<AclOperation> lacking = new TreeSet<>(wanted);
    lacking.removeIf(operation -> allowed == null || allowed.contains(operation));
    return lacking;
  }

  /** As Kafka's tools spell it, such as {@code DescribeConfigs}. */
  public static String word(AclOperation operation) {
    return CaseUtils.toCamelCase(operation.name(), true, '_');
  }

  public static String words(Set<AclOperation> operations) {
    return operations.stream().map(AclGrant::word).collect(joining(", "));
  }
}
