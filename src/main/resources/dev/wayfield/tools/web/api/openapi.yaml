# The server adds the fields of the events from their Avro schemas, and serves the whole as JSON.
openapi: 3.1.0
info:
  title: Wayfield
  version: 0.2.0
  description: >-
    Routes, trips, cost matrices and maps over HTTP. An unknown parameter, or an unknown field in a
    body, is refused. A reply leaves out most fields that are at their defaults, and a later release
    may add fields to it.
security:
  - token: []
  - {}
paths:
  /api/routes:
    post:
      operationId: route
      summary: Asks once for a route.
      description: The request may have neither follow nor cancel, and its answer field has no say.
      parameters:
        - $ref: "#/components/parameters/format"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/RouteRequest" }
            example: { agent: r1, map: floor, from: { x: 0, "y": 0 }, to: { x: 3, "y": 2 } }
      responses:
        "200":
          description: The answer. Look at its status, since a route that does not exist is an answer too.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FullPath" }
            application/geo+json:
              schema: { $ref: "#/components/schemas/FeatureCollection" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/BodyTimeout" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Unavailable" }
        "504": { $ref: "#/components/responses/NoAnswer" }
  /api/queries:
    post:
      operationId: query
      summary: Asks for a cost matrix, or for all that lies within a cost.
      description: Only a query with no targets and no goals has a GeoJSON form.
      parameters:
        - $ref: "#/components/parameters/format"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Query" }
            example: { map: floor, sources: [{ x: 0, "y": 0 }], within: 2 }
      responses:
        "200":
          description: The answer. Look at its status.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/QueryAnswer" }
            application/geo+json:
              schema: { $ref: "#/components/schemas/FeatureCollection" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/BodyTimeout" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Unavailable" }
        "504": { $ref: "#/components/responses/NoAnswer" }
  /api/events:
    post:
      operationId: sendEvents
      summary: Sends one event, or a batch in its order.
      description: >-
        Nothing is sent if any event cannot be read. What follows a map change is sent once that
        change has its status. The answers to requests and queries come on /api/answers.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/Event"
                - type: array
                  maxItems: 10000
                  items: { $ref: "#/components/schemas/Event" }
            example: { type: position, agent: r1, map: floor, at: { x: 0, "y": 0 } }
          application/x-ndjson:
            schema: { type: string, description: One Event on each line. }
      responses:
        "200":
          description: The status of one map change, which may be a refusal, or the results of a batch.
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/MapStatus"
                  - $ref: "#/components/schemas/BatchResults"
        "202":
          description: Kafka has the one position, request or query.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Receipt" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/BodyTimeout" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Unavailable" }
        "504": { $ref: "#/components/responses/NoAnswer" }
  /api/answers:
    get:
      operationId: streamAnswers
      summary: Streams the answers of some agents or tags, as server-sent events.
      description: >-
        The data of an event with no name is an Answer. An event named cursor comes first, and then
        every 15 s, and only moves the position on. The data of one named fault is an Error. Every
        event has an id, from which any server of the deployment resumes with no gap and no repeat.
      parameters:
        - name: agent
          in: query
          description: An agent whose answers are wanted. Give at least one agent or tag.
          schema: { type: array, items: { type: string } }
        - name: tag
          in: query
          description: A tag of requests and queries whose answers are wanted.
          schema: { type: array, items: { type: string } }
        - name: type
          in: query
          description: The types that are wanted. By default all are.
          schema: { type: array, items: { type: string, enum: [next-step, full-path, query-answer, dead-letter] } }
        - name: from
          in: query
          description: Where to start, as now, earliest, or an event's id.
          schema: { type: string, default: now }
        - name: Last-Event-ID
          in: header
          description: The id of the last event that was received. It wins over from.
          schema: { type: string }
      responses:
        "200":
          description: The stream.
          content:
            text/event-stream:
              schema: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NoStream" }
        "410": { $ref: "#/components/responses/Gone" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /api/maps:
    get:
      operationId: listMaps
      summary: Lists the maps, by name.
      responses:
        "200":
          description: The maps.
          content:
            application/json:
              schema:
                type: object
                required: [maps]
                properties:
                  maps: { type: array, items: { $ref: "#/components/schemas/MapListing" } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "503": { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: uploadMap
      summary: Creates or replaces a map, from files in any format that Wayfield reads.
      description: A path in one of the files can lead only to another file of the upload.
      parameters:
        - name: map
          in: query
          required: true
          description: The name of the map to create or replace.
          schema: { type: string }
        - name: file
          in: query
          description: Which uploaded file is the map, where their names do not tell. For a body that is one file, its name.
          schema: { type: string }
        - name: id
          in: query
          description: The id of the map change.
          schema: { type: string }
        - name: declare
          in: query
          description: A profile to declare, as its name or its fields in JSON.
          schema: { type: array, items: { type: string } }
        - name: default-profile
          in: query
          description: The profile of requests that name none.
          schema: { type: string }
        - name: map-format
          in: query
          description: The format, such as edge-csv. By default it is told from the content.
          schema: { type: string }
        - name: moves
          in: query
          description: How agents move on a grid.
          schema: { type: string, enum: [octile, cut-corners, four] }
        - name: wall-value
          in: query
          description: In a CSV of costs, the number that marks a wall.
          schema: { type: number }
        - name: wall-layer
          in: query
          description: In a Tiled map, the layer that holds the walls.
          schema: { type: string }
        - name: unknown-open
          in: query
          description: In a ROS map or an image, unknown cells are open.
          schema: { type: boolean }
        - name: nodes
          in: query
          description: The uploaded file that has the nodes of a CSV edge list or a DIMACS graph.
          schema: { type: string }
        - name: columns
          in: query
          description: In a CSV edge list, which heading means what, as in from=a,to=b.
          schema: { type: string }
        - name: one-way
          in: query
          description: Edges of a CSV or GeoJSON file are one-way unless they say otherwise.
          schema: { type: boolean }
        - name: coordinates
          in: query
          description: Whether coordinates are longitude and latitude.
          schema: { type: string, enum: [geographic, planar] }
        - name: decimal-mark
          in: query
          description: In a CSV file, for numbers that could mean either.
          schema: { type: string, enum: [point, comma] }
        - name: profile
          in: query
          description: Who travels on an OpenStreetMap extract, as in car,bike,foot.
          schema: { type: string }
        - name: vehicle
          in: query
          description: In a LIF layout, the vehicle type whose edges are kept.
          schema: { type: string }
        - name: vehicle-height
          in: query
          description: In a LIF layout, the height of the vehicles in metres.
          schema: { type: number }
        - name: up
          in: query
          description: In an OBJ file, the axis that points up.
          schema: { type: string, enum: ["y", z] }
        - name: max-polygon-size
          in: query
          description: The largest polygon that an outline is cut into.
          schema: { type: number }
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: { type: string, format: binary }
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  maxItems: 256
                  items: { type: string, format: binary }
      responses:
        "200":
          description: The files were read. Look at status.accepted.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/LoadedMap" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Unavailable" }
        "504": { $ref: "#/components/responses/NoAnswer" }
  /api/openapi.json:
    get:
      operationId: describe
      summary: Gives this document.
      responses:
        "200":
          description: The document.
          content:
            application/json:
              schema: { type: object }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /health/live:
    get:
      operationId: isLive
      summary: Tells whether a restart would be of no help.
      description: It needs no token and answers to any Host. HEAD works too.
      security: []
      responses:
        "200":
          description: It is live.
          content:
            text/plain:
              schema: { type: string }
        "503":
          description: It is not.
          content:
            text/plain:
              schema: { type: string }
  /health/ready:
    get:
      operationId: isReady
      summary: Tells whether the service in this process is running.
      description: It needs no token and answers to any Host. HEAD works too.
      security: []
      responses:
        "200":
          description: It is ready.
          content:
            text/plain:
              schema: { type: string }
        "503":
          description: It is not.
          content:
            text/plain:
              schema: { type: string }
  /metrics:
    get:
      operationId: metrics
      summary: Gives the metrics of the service in this process.
      responses:
        "200":
          description: The metrics, in Prometheus' text format.
          content:
            text/plain:
              schema: { type: string }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: It is needed if the server was started with --http-token.
  parameters:
    format:
      name: format
      in: query
      description: The form of the reply. By default it follows the Accept header.
      schema: { type: string, enum: [json, geojson] }
  responses:
    BadRequest:
      description: The body, a file or a parameter is wrong.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    Unauthorized:
      description: The token is missing or wrong.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    Forbidden:
      description: The Host or Origin is foreign, or the call would write and the server is read-only.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    NoStream:
      description: The server shows a recording.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    BodyTimeout:
      description: The body did not arrive in time.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    Gone:
      description: The position has passed out of the topics' retention, or belongs to other topics.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    TooLarge:
      description: The body is over a limit.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    Unavailable:
      description: The server is busy or stopping, or Kafka or the registry is out of reach.
      headers:
        Retry-After:
          schema: { type: integer }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    NoAnswer:
      description: No answer came in 40 s. The event may still take effect.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error: { type: string, description: "Why, in plain words." }
        results:
          description: For a batch of which only a part was sent, what became of each event.
          type: array
          items: { $ref: "#/components/schemas/EventResult" }
    Event:
      required: [type]
      oneOf:
        - $ref: "#/components/schemas/MapChange"
        - $ref: "#/components/schemas/AgentPosition"
        - $ref: "#/components/schemas/RouteRequest"
        - $ref: "#/components/schemas/Query"
      discriminator:
        propertyName: type
        mapping:
          map-change: "#/components/schemas/MapChange"
          position: "#/components/schemas/AgentPosition"
          request: "#/components/schemas/RouteRequest"
          query: "#/components/schemas/Query"
    Answer:
      oneOf:
        - $ref: "#/components/schemas/NextStep"
        - $ref: "#/components/schemas/FullPath"
        - $ref: "#/components/schemas/QueryAnswer"
        - $ref: "#/components/schemas/DeadLetter"
      discriminator:
        propertyName: type
        mapping:
          next-step: "#/components/schemas/NextStep"
          full-path: "#/components/schemas/FullPath"
          query-answer: "#/components/schemas/QueryAnswer"
          dead-letter: "#/components/schemas/DeadLetter"
    Receipt:
      description: Where Kafka wrote an event.
      type: object
      required: [topic, partition, offset]
      properties:
        topic: { type: string }
        partition: { type: integer, format: int32 }
        offset: { type: integer, format: int64 }
    EventResult:
      oneOf:
        - $ref: "#/components/schemas/MapStatus"
        - $ref: "#/components/schemas/Receipt"
        - type: object
          required: [error]
          properties:
            error: { type: string }
    BatchResults:
      type: object
      required: [results]
      properties:
        results:
          description: One for each event, in the batch's order.
          type: array
          items: { $ref: "#/components/schemas/EventResult" }
    LoadedMap:
      type: object
      required: [status, format, notes]
      properties:
        status: { $ref: "#/components/schemas/MapStatus" }
        format: { type: string, description: The format that the file was read as. }
        notes:
          description: What the reader ignored or assumed.
          type: array
          items: { type: string }
    MapListing:
      type: object
      required: [map, kind, version, overlays, goals]
      properties:
        map: { type: string }
        kind: { type: string, enum: [grid, graph, mesh] }
        width: { type: integer, description: Of a grid with one floor. }
        height: { type: integer, description: Of a grid with one floor. }
        floors: { type: integer, description: Of a grid with several. }
        nodes: { type: integer, description: Of a graph. }
        polygons: { type: integer, description: Of a mesh. }
        version: { type: integer, format: int64 }
        overlays: { type: integer }
        goals: { type: integer }
    FeatureCollection:
      description: GeoJSON in the map's own coordinates. A feature's properties have the status.
      type: object
      required: [type, features]
      properties:
        type: { type: string, const: FeatureCollection }
        features:
          type: array
          items:
            type: object
            required: [type, properties, geometry]
            properties:
              type: { type: string, const: Feature }
              properties: { type: object }
              geometry: { type: [object, "null"] }
    MapChange:
      properties:
        type: { type: string, const: map-change }
    AgentPosition:
      properties:
        type: { type: string, const: position }
    RouteRequest:
      properties:
        type: { type: string, const: request }
    Query:
      properties:
        type: { type: string, const: query }
    NextStep:
      required: [type]
      properties:
        type: { type: string, const: next-step }
    FullPath:
      required: [type]
      properties:
        type: { type: string, const: full-path }
    QueryAnswer:
      required: [type]
      properties:
        type: { type: string, const: query-answer }
    DeadLetter:
      required: [type]
      properties:
        type: { type: string, const: dead-letter }
    MapStatus:
      required: [type]
      properties:
        type: { type: string, const: map-status }
