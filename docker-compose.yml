# Apache Kafka, Confluent Schema Registry and two Wayfield instances, for one machine.
#
#   docker compose up --build --wait          # then open http://localhost:8080/?token=for-this-machine-only
#   docker compose --profile simulator up     # adds a simulated fleet
name: wayfield

x-wayfield: &wayfield
  build: .
  # The heap is a share of this.
  mem_limit: 2g
  environment:
    WAYFIELD_BOOTSTRAP_SERVER: kafka:19092
    WAYFIELD_REGISTRY: http://registry:8081
    # A container must listen beyond its own loopback, and there the viewer needs a token.
    WAYFIELD_HTTP_HOST: 0.0.0.0
    WAYFIELD_HTTP_TOKEN: ${WAYFIELD_HTTP_TOKEN:-for-this-machine-only}

x-instance: &instance
  <<: *wayfield
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    kafka: {condition: service_healthy}
    registry: {condition: service_healthy}
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:9464/health/ready"]
    interval: 5s
    retries: 24

services:
  kafka:
    image: apache/kafka:4.4.0
    ports: ["127.0.0.1:9092:9092"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: CONTROLLER://:9093,INSIDE://:19092,HOST://:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: CONTROLLER:PLAINTEXT,INSIDE:PLAINTEXT,HOST:PLAINTEXT
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://localhost:9092
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "localhost:9092"]
      interval: 10s
      retries: 12

  registry:
    image: confluentinc/cp-schema-registry:8.3.1
    ports: ["127.0.0.1:8081:8081"]
    depends_on:
      kafka: {condition: service_healthy}
    environment:
      SCHEMA_REGISTRY_HOST_NAME: registry
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: kafka:19092
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
    healthcheck:
      # This image has no curl.
      test: [CMD, ub, sr-ready, localhost, "8081", "5"]
      interval: 10s
      retries: 12

  wayfield-1:
    <<: *instance
    ports: ["127.0.0.1:8080:8080"]

  wayfield-2:
    <<: *instance
    ports: ["127.0.0.1:8082:8080"]

  simulator:
    <<: *wayfield
    profiles: [simulator]
    command: [simulate, --agents, "300"]
    depends_on:
      wayfield-1: {condition: service_healthy}
      wayfield-2: {condition: service_healthy}
