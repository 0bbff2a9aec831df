openapi: 3.0.3
info:
  title: Noughts API
  version: 1.3.0
  description: 'Noughts and crosses over REST. Create a player, keep its token, and
    send it as `Authorization: Bearer <token>`. Squares count from 0, row by row from
    the top left.'
paths:
  /api/v1/players:
    post:
      operationId: createPlayer
      description: There is no sign-up. Keep the token and send it with every other
        request.
      summary: Become a guest
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreatePlayerRequest'
            examples:
              CreatePlayer:
                value:
                  name: Guest
                summary: createPlayer
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewPlayer'
              examples:
                NewPlayer:
                  value:
                    id: 0b9d6c52-7a41-4f0e-8c3d-5e2f1a6b7c80
                    name: Guest
                    created_at: '2026-01-31T09:30:00Z'
                    account_id: null
                    account_provider: null
                    token: nt_...
          description: Created
        '400':
          $ref: '#/components/responses/Problem400'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/players/me:
    get:
      operationId: getPlayer
      summary: Read yourself
      tags:
      - players
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
              examples:
                Player:
                  value:
                    id: 0b9d6c52-7a41-4f0e-8c3d-5e2f1a6b7c80
                    name: Guest
                    created_at: '2026-01-31T09:30:00Z'
                    account_id: null
                    account_provider: null
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
    patch:
      operationId: updatePlayer
      summary: Change your name
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpdatePlayerRequest'
            examples:
              UpdatePlayer:
                value:
                  name: Guest
                summary: updatePlayer
        required: true
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
              examples:
                Player:
                  value:
                    id: 0b9d6c52-7a41-4f0e-8c3d-5e2f1a6b7c80
                    name: Guest
                    created_at: '2026-01-31T09:30:00Z'
                    account_id: null
                    account_provider: null
          description: OK
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: deletePlayer
      description: |-
        Erases your name, data, devices, scores and unshared games. In a shared game it resigns
        any open round and empties your seat; the other player keeps their rounds and score.
      summary: Erase yourself
      tags:
      - players
      security:
      - bearerAuth: []
      responses:
        '204':
          description: No Content
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/players/me/account:
    post:
      operationId: linkAccount
      description: You keep all your history, and createToken then signs in to you
        from any device.
      summary: Give yourself an account
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Send a random one, and resend
          the request as often as you like. It acts only once.
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkAccountRequest'
            examples:
              LinkAccount:
                value:
                  id_token: eyJ...
                summary: linkAccount
        required: true
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
              examples:
                Answer:
                  value:
                    id: 0b9d6c52-7a41-4f0e-8c3d-5e2f1a6b7c80
                    name: Guest
                    created_at: '2026-01-31T09:30:00Z'
                    account_id: '110169484474386276334'
                    account_provider: null
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'id_token: It has expired. Get a fresh one.'
                    errors:
                    - field: id_token
                      code: expired
                      detail: It has expired. Get a fresh one.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/players/me/data:
    get:
      operationId: listData
      description: The entries are in order of key, and all of them fit on the default
        page.
      summary: List your own data
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: Default 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the page before.
      tags:
      - players
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DataEntryPage'
              examples:
                DataEntryPage:
                  value:
                    results:
                    - key: settings
                      value: '{"sound": false}'
                      version: 1
                      updated_at: '2026-01-31T09:30:00Z'
                    next_cursor: null
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'limit: Use a whole number from 1 to 100.'
                    errors:
                    - field: limit
                      code: invalid
                      detail: Use a whole number from 1 to 100.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/players/me/data/{key}:
    get:
      operationId: getData
      summary: Read a value
      parameters:
      - in: path
        name: key
        schema:
          type: string
          pattern: ^[A-Za-z0-9._-]{1,64}$
        description: A name that your app chooses. Its case matters.
        required: true
        examples:
          Settings:
            value: settings
      tags:
      - players
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DataEntry'
              examples:
                DataEntry:
                  value:
                    key: settings
                    value: '{"sound": false}'
                    version: 1
                    updated_at: '2026-01-31T09:30:00Z'
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
    put:
      operationId: putData
      description: |-
        You can have 16 keys. After `stale_version`, read the entry, merge and try again.
        Storing the value that is already there changes nothing, so a resend is safe.
      summary: Store a value
      parameters:
      - in: path
        name: key
        schema:
          type: string
          pattern: ^[A-Za-z0-9._-]{1,64}$
        description: A name that your app chooses. Its case matters.
        required: true
        examples:
          Settings:
            value: settings
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PutDataRequest'
            examples:
              PutData:
                value:
                  value: '{"sound": false}'
                summary: putData
        required: true
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DataEntry'
              examples:
                DataEntry:
                  value:
                    key: settings
                    value: '{"sound": false}'
                    version: 1
                    updated_at: '2026-01-31T09:30:00Z'
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'value: Use a string of up to 4096 bytes. Send JSON as
                      a string too.'
                    errors:
                    - field: value
                      code: invalid
                      detail: Use a string of up to 4096 bytes. Send JSON as a string
                        too.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                StaleVersion:
                  $ref: '#/components/examples/StaleVersion'
          description: '`stale_version`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: deleteData
      description: It succeeds even if there was no such entry.
      summary: Delete a value
      parameters:
      - in: path
        name: key
        schema:
          type: string
          pattern: ^[A-Za-z0-9._-]{1,64}$
        description: A name that your app chooses. Its case matters.
        required: true
        examples:
          Settings:
            value: settings
      tags:
      - players
      security:
      - bearerAuth: []
      responses:
        '204':
          description: No Content
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/link-codes:
    post:
      operationId: createLinkCode
      description: It works once, lasts 10 minutes and replaces your earlier one.
      summary: Get a code for another device
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. A code is a secret and is
          not stored, so a resend makes a fresh one, which replaces the first.
      tags:
      - link-codes
      security:
      - bearerAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LinkCode'
              examples:
                LinkCode:
                  value:
                    code: 7GQ4-MZ2X-K9TD
                    expires_at: '2026-01-31T09:40:00Z'
          description: Created
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/tokens:
    get:
      operationId: listTokens
      summary: List your tokens
      tags:
      - tokens
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenList'
              examples:
                TokenList:
                  value:
                    results:
                    - id: 9a2f4e61-0c7b-4d38-b5a9-1e6c3f8d2b70
                      created_at: '2026-01-31T09:30:00Z'
                      current: true
                      label: Kitchen tablet
                      push_token: fcm-...
                      language: fr-CA
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: createToken
      description: |-
        An id token gives its account's player, who is made if there is none. A player's 21st
        token revokes one that was never used, or else the one that has gone unused longest.
      summary: Sign in on this device
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. A link code that is resent
          with the key that first used it works again, and the new token replaces
          the first. With `id_token`, a resend makes a fresh token.
      tags:
      - tokens
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateTokenRequest'
            examples:
              CreateToken:
                value:
                  link_code: 7GQ4-MZ2X-K9TD
                summary: createToken
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewPlayer'
              examples:
                NewPlayer:
                  value:
                    id: 0b9d6c52-7a41-4f0e-8c3d-5e2f1a6b7c80
                    name: Guest
                    created_at: '2026-01-31T09:30:00Z'
                    account_id: null
                    account_provider: null
                    token: nt_...
          description: Created
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'id_token: It has expired. Get a fresh one.'
                    errors:
                    - field: id_token
                      code: expired
                      detail: It has expired. Get a fresh one.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: This link code is wrong, used or expired. Make a new one.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/tokens/{id}:
    patch:
      operationId: updateToken
      description: Every webhook for you lists your devices that have a `push_token`.
      summary: Describe a device
      parameters:
      - in: path
        name: id
        schema:
          type: string
        description: A token's id, or `current` for the token that this request is
          sent with.
        required: true
        examples:
          ThisDevice:
            value: current
            summary: This device
      tags:
      - tokens
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpdateTokenRequest'
            examples:
              UpdateToken:
                value:
                  push_token: fcm-...
                  language: fr-CA
                summary: updateToken
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Token'
              examples:
                Token:
                  value:
                    id: 9a2f4e61-0c7b-4d38-b5a9-1e6c3f8d2b70
                    created_at: '2026-01-31T09:30:00Z'
                    current: true
                    label: Kitchen tablet
                    push_token: fcm-...
                    language: fr-CA
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'label: Use text of up to 40 characters.'
                    errors:
                    - field: label
                      code: invalid
                      detail: Use text of up to 40 characters.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no token with this id. It may be revoked already.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: revokeToken
      description: A guest cannot revoke their last token, since they could never
        come back.
      summary: Sign a device out
      parameters:
      - in: path
        name: id
        schema:
          type: string
        description: A token's id, or `current` for the token that this request is
          sent with.
        required: true
        examples:
          ThisDevice:
            value: current
            summary: This device
      tags:
      - tokens
      security:
      - bearerAuth: []
      responses:
        '204':
          description: No Content
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no token with this id. It may be revoked already.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                LastToken:
                  $ref: '#/components/examples/LastToken'
          description: '`last_token`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games:
    get:
      operationId: listGames
      description: The last created comes first.
      summary: List your games
      parameters:
      - in: query
        name: status
        schema:
          $ref: '#/components/schemas/GameStatus'
      - in: query
        name: mode
        schema:
          type: string
          minLength: 1
        description: '`computer`, `local`, `remote`; more may come.'
      - in: query
        name: variant
        schema:
          type: string
          minLength: 1
        description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may come.'
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: Default 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the page before.
      tags:
      - games
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
              examples:
                GamePage:
                  value:
                    results:
                    - id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: computer
                      difficulty: medium
                      you: X
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player X's Turn
                      board: X---O----
                      turn: X
                      legal_squares:
                      - 1
                      - 2
                      - 3
                      - 5
                      - 6
                      - 7
                      - 8
                      moves:
                      - mark: X
                        square: 0
                        reason: null
                      - mark: O
                        square: 4
                        reason: most_lines
                      winner: null
                      winning_lines: []
                      ending: null
                      remote: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                    next_cursor: null
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'status: Use one of: waiting, in_progress, won, drawn.'
                    errors:
                    - field: status
                      code: invalid
                      detail: 'Use one of: waiting, in_progress, won, drawn.'
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: createGame
      description: |-
        If you are O, the computer has already opened in the answer. A field that does not fit
        the mode is refused.
      summary: Start a game
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Send a random one, and resend
          the request as often as you like. It acts only once.
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateGameRequest'
            examples:
              CreateGame:
                value:
                  difficulty: medium
                  mark: X
                summary: createGame
      security:
      - bearerAuth: []
      responses:
        '201':
          headers:
            Location:
              schema:
                type: string
              description: The game's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              examples:
                Answer:
                  value:
                    id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                    mode: computer
                    difficulty: medium
                    you: X
                    round: 1
                    version: 0
                    status: in_progress
                    message: Player X's Turn
                    board: '---------'
                    turn: X
                    legal_squares:
                    - 0
                    - 1
                    - 2
                    - 3
                    - 4
                    - 5
                    - 6
                    - 7
                    - 8
                    moves: []
                    winner: null
                    winning_lines: []
                    ending: null
                    remote: null
                    variant: classic
                    size: 3
                    small_boards: null
                    created_at: '2026-01-31T09:30:00Z'
                    updated_at: '2026-01-31T09:30:00Z'
          description: Created
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'dificulty: There is no such field. Did you mean difficulty?'
                    errors:
                    - field: dificulty
                      code: unknown_field
                      detail: There is no such field. Did you mean difficulty?
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no recorded round with this player. listOpponents
                      says whom you have.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                AlreadyChallenged:
                  $ref: '#/components/examples/AlreadyChallenged'
          description: '`already_challenged`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games/{id}:
    get:
      operationId: getGame
      summary: Read a game
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - games
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              examples:
                Game:
                  value:
                    id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                    mode: computer
                    difficulty: medium
                    you: X
                    round: 1
                    version: 1
                    status: in_progress
                    message: Player X's Turn
                    board: X---O----
                    turn: X
                    legal_squares:
                    - 1
                    - 2
                    - 3
                    - 5
                    - 6
                    - 7
                    - 8
                    moves:
                    - mark: X
                      square: 0
                      reason: null
                    - mark: O
                      square: 4
                      reason: most_lines
                    winner: null
                    winning_lines: []
                    ending: null
                    remote: null
                    variant: classic
                    size: 3
                    small_boards: null
                    created_at: '2026-01-31T09:30:00Z'
                    updated_at: '2026-01-31T09:30:00Z'
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no game with this id. GET /api/v1/games lists
                      yours.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: deleteGame
      description: |-
        A game that waits for a player is deleted for both, which is how a challenge is withdrawn
        or declined. A remote round in progress must be aborted or resigned first. Any other game is
        removed for you alone, and its rounds and your score stay.
      summary: Remove a game
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - games
      security:
      - bearerAuth: []
      responses:
        '204':
          description: No Content
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no game with this id. GET /api/v1/games lists
                      yours.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                GameHasHistory:
                  $ref: '#/components/examples/GameHasHistory'
          description: '`game_has_history`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games/{id}/moves:
    post:
      operationId: makeMove
      description: Against the computer, the answer holds its reply and the reason
        for it.
      summary: Play a square
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Send a random one, and resend
          the request as often as you like. It acts only once.
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
            examples:
              MakeMove:
                value:
                  square: 0
                summary: makeMove
        required: true
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              examples:
                Game:
                  value:
                    id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                    mode: computer
                    difficulty: medium
                    you: X
                    round: 1
                    version: 1
                    status: in_progress
                    message: Player X's Turn
                    board: X---O----
                    turn: X
                    legal_squares:
                    - 1
                    - 2
                    - 3
                    - 5
                    - 6
                    - 7
                    - 8
                    moves:
                    - mark: X
                      square: 0
                      reason: null
                    - mark: O
                      square: 4
                      reason: most_lines
                    winner: null
                    winning_lines: []
                    ending: null
                    remote: null
                    variant: classic
                    size: 3
                    small_boards: null
                    created_at: '2026-01-31T09:30:00Z'
                    updated_at: '2026-01-31T09:30:00Z'
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'square: Squares are 0 to 8.'
                    errors:
                    - field: square
                      code: out_of_range
                      detail: Squares are 0 to 8.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no game with this id. GET /api/v1/games lists
                      yours.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                StaleVersion:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: stale_version
                    detail: The game is at version 1. Redraw it, then send that version.
                    errors: []
                    game:
                      id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: computer
                      difficulty: medium
                      you: X
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player X's Turn
                      board: X---O----
                      turn: X
                      legal_squares:
                      - 1
                      - 2
                      - 3
                      - 5
                      - 6
                      - 7
                      - 8
                      moves:
                      - mark: X
                        square: 0
                        reason: null
                      - mark: O
                        square: 4
                        reason: most_lines
                      winner: null
                      winning_lines: []
                      ending: null
                      remote: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                  summary: stale_version
                WaitingForOpponent:
                  $ref: '#/components/examples/WaitingForOpponent'
                GameOver:
                  $ref: '#/components/examples/GameOver'
                NotYourTurn:
                  $ref: '#/components/examples/NotYourTurn'
                SquareTaken:
                  $ref: '#/components/examples/SquareTaken'
                SquareClosed:
                  $ref: '#/components/examples/SquareClosed'
          description: '`stale_version`, `waiting_for_opponent`, `game_over`, `not_your_turn`,
            `square_taken`, `square_closed`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games/{id}/restart:
    post:
      operationId: restartGame
      description: |-
        An unfinished round is abandoned, and neither recorded nor scored. In a remote game this
        asks for a rematch, which begins, with marks swapped, once both players have asked.
      summary: Begin the next round
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Send a random one, and resend
          the request as often as you like. It acts only once.
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RestartRequest'
            examples:
              RestartGame:
                value:
                  difficulty: master
                summary: restartGame
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              examples:
                Answer:
                  value:
                    id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                    mode: computer
                    difficulty: master
                    you: X
                    round: 2
                    version: 2
                    status: in_progress
                    message: Player X's Turn
                    board: '---------'
                    turn: X
                    legal_squares:
                    - 0
                    - 1
                    - 2
                    - 3
                    - 4
                    - 5
                    - 6
                    - 7
                    - 8
                    moves: []
                    winner: null
                    winning_lines: []
                    ending: null
                    remote: null
                    variant: classic
                    size: 3
                    small_boards: null
                    created_at: '2026-01-31T09:30:00Z'
                    updated_at: '2026-01-31T09:30:00Z'
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'difficulty: Use one of: beginner, easy, medium, hard,
                      newell_simon, master.'
                    errors:
                    - field: difficulty
                      code: invalid
                      detail: 'Use one of: beginner, easy, medium, hard, newell_simon,
                        master.'
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no game with this id. GET /api/v1/games lists
                      yours.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                StaleVersion:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: stale_version
                    detail: The game is at version 1. Redraw it, then send that version.
                    errors: []
                    game:
                      id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: computer
                      difficulty: medium
                      you: X
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player X's Turn
                      board: X---O----
                      turn: X
                      legal_squares:
                      - 1
                      - 2
                      - 3
                      - 5
                      - 6
                      - 7
                      - 8
                      moves:
                      - mark: X
                        square: 0
                        reason: null
                      - mark: O
                        square: 4
                        reason: most_lines
                      winner: null
                      winning_lines: []
                      ending: null
                      remote: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                  summary: stale_version
                WaitingForOpponent:
                  $ref: '#/components/examples/WaitingForOpponent'
                RoundInProgress:
                  $ref: '#/components/examples/RoundInProgress'
                OpponentLeft:
                  $ref: '#/components/examples/OpponentLeft'
          description: '`stale_version`, `waiting_for_opponent`, `round_in_progress`,
            `opponent_left`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games/{id}/undo:
    post:
      operationId: undoMove
      description: |-
        Takes back the last move of a local game, or yours with the computer's reply. The same
        move will get the same reply.
      summary: Take back a move
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Send a random one, and resend
          the request as often as you like. It acts only once.
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VersionRequest'
            examples:
              UndoMove:
                value: {}
                summary: undoMove
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              examples:
                Answer:
                  value:
                    id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                    mode: computer
                    difficulty: medium
                    you: X
                    round: 1
                    version: 2
                    status: in_progress
                    message: Player X's Turn
                    board: '---------'
                    turn: X
                    legal_squares:
                    - 0
                    - 1
                    - 2
                    - 3
                    - 4
                    - 5
                    - 6
                    - 7
                    - 8
                    moves: []
                    winner: null
                    winning_lines: []
                    ending: null
                    remote: null
                    variant: classic
                    size: 3
                    small_boards: null
                    created_at: '2026-01-31T09:30:00Z'
                    updated_at: '2026-01-31T09:30:00Z'
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'version: Use a whole number from 0 to 2147483647.'
                    errors:
                    - field: version
                      code: invalid
                      detail: Use a whole number from 0 to 2147483647.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no game with this id. GET /api/v1/games lists
                      yours.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                WrongMode:
                  $ref: '#/components/examples/WrongMode'
                StaleVersion:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: stale_version
                    detail: The game is at version 1. Redraw it, then send that version.
                    errors: []
                    game:
                      id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: computer
                      difficulty: medium
                      you: X
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player X's Turn
                      board: X---O----
                      turn: X
                      legal_squares:
                      - 1
                      - 2
                      - 3
                      - 5
                      - 6
                      - 7
                      - 8
                      moves:
                      - mark: X
                        square: 0
                        reason: null
                      - mark: O
                        square: 4
                        reason: most_lines
                      winner: null
                      winning_lines: []
                      ending: null
                      remote: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                  summary: stale_version
                GameOver:
                  $ref: '#/components/examples/GameOver'
                NothingToUndo:
                  $ref: '#/components/examples/NothingToUndo'
          description: '`wrong_mode`, `stale_version`, `game_over`, `nothing_to_undo`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games/{id}/resign:
    post:
      operationId: resignRound
      description: Loses the round, against the computer or a remote player.
      summary: Give up the round
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Send a random one, and resend
          the request as often as you like. It acts only once.
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VersionRequest'
            examples:
              ResignRound:
                value: {}
                summary: resignRound
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              examples:
                Answer:
                  value:
                    id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                    mode: computer
                    difficulty: medium
                    you: X
                    round: 1
                    version: 2
                    status: won
                    message: Player O Wins!
                    board: X---O----
                    turn: null
                    legal_squares: []
                    moves:
                    - mark: X
                      square: 0
                      reason: null
                    - mark: O
                      square: 4
                      reason: most_lines
                    winner: O
                    winning_lines: []
                    ending: resignation
                    remote: null
                    variant: classic
                    size: 3
                    small_boards: null
                    created_at: '2026-01-31T09:30:00Z'
                    updated_at: '2026-01-31T09:30:00Z'
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'version: Use a whole number from 0 to 2147483647.'
                    errors:
                    - field: version
                      code: invalid
                      detail: Use a whole number from 0 to 2147483647.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no game with this id. GET /api/v1/games lists
                      yours.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                WrongMode:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: wrong_mode
                    detail: You can resign in a computer or remote game, but not in
                      a local one.
                    errors: []
                    game:
                      id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: local
                      difficulty: null
                      you: null
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player O's Turn
                      board: '----------------------------------------X----------------------------------------'
                      turn: O
                      legal_squares:
                      - 30
                      - 31
                      - 32
                      - 39
                      - 41
                      - 48
                      - 49
                      - 50
                      moves:
                      - mark: X
                        square: 40
                        reason: null
                      winner: null
                      winning_lines: []
                      ending: null
                      remote: null
                      variant: ultimate
                      size: 9
                      small_boards: '---------'
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                  summary: wrong_mode
                StaleVersion:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: stale_version
                    detail: The game is at version 1. Redraw it, then send that version.
                    errors: []
                    game:
                      id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: computer
                      difficulty: medium
                      you: X
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player X's Turn
                      board: X---O----
                      turn: X
                      legal_squares:
                      - 1
                      - 2
                      - 3
                      - 5
                      - 6
                      - 7
                      - 8
                      moves:
                      - mark: X
                        square: 0
                        reason: null
                      - mark: O
                        square: 4
                        reason: most_lines
                      winner: null
                      winning_lines: []
                      ending: null
                      remote: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                  summary: stale_version
                WaitingForOpponent:
                  $ref: '#/components/examples/WaitingForOpponent'
                GameOver:
                  $ref: '#/components/examples/GameOver'
          description: '`wrong_mode`, `stale_version`, `waiting_for_opponent`, `game_over`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games/{id}/abort:
    post:
      operationId: abortRound
      description: Either player can, until both have moved. The round is neither
        recorded nor scored.
      summary: Call off a remote round
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Send a random one, and resend
          the request as often as you like. It acts only once.
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VersionRequest'
            examples:
              AbortRound:
                value: {}
                summary: abortRound
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              examples:
                Answer:
                  value:
                    id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                    mode: remote
                    difficulty: null
                    you: X
                    round: 1
                    version: 2
                    status: drawn
                    message: Round Aborted
                    board: '---------'
                    turn: null
                    legal_squares: []
                    moves: []
                    winner: null
                    winning_lines: []
                    ending: aborted
                    remote:
                      invite: null
                      invite_expires_at: null
                      opponent_player:
                        id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                        name: Guest
                      turn_seconds: 86400
                      deadline: null
                      rematch_offered_by: null
                      rated: false
                      rating_change: null
                      matched: false
                      last_change:
                        type: aborted
                        by: you
                      challenged_by: null
                    variant: classic
                    size: 3
                    small_boards: null
                    created_at: '2026-01-31T09:30:00Z'
                    updated_at: '2026-01-31T09:30:00Z'
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'version: Use a whole number from 0 to 2147483647.'
                    errors:
                    - field: version
                      code: invalid
                      detail: Use a whole number from 0 to 2147483647.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no game with this id. GET /api/v1/games lists
                      yours.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                WrongMode:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: wrong_mode
                    detail: You can abort a round in a remote game, but not in a computer
                      one.
                    errors: []
                    game:
                      id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: computer
                      difficulty: medium
                      you: X
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player X's Turn
                      board: X---O----
                      turn: X
                      legal_squares:
                      - 1
                      - 2
                      - 3
                      - 5
                      - 6
                      - 7
                      - 8
                      moves:
                      - mark: X
                        square: 0
                        reason: null
                      - mark: O
                        square: 4
                        reason: most_lines
                      winner: null
                      winning_lines: []
                      ending: null
                      remote: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                  summary: wrong_mode
                StaleVersion:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: stale_version
                    detail: The game is at version 1. Redraw it, then send that version.
                    errors: []
                    game:
                      id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: computer
                      difficulty: medium
                      you: X
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player X's Turn
                      board: X---O----
                      turn: X
                      legal_squares:
                      - 1
                      - 2
                      - 3
                      - 5
                      - 6
                      - 7
                      - 8
                      moves:
                      - mark: X
                        square: 0
                        reason: null
                      - mark: O
                        square: 4
                        reason: most_lines
                      winner: null
                      winning_lines: []
                      ending: null
                      remote: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                  summary: stale_version
                WaitingForOpponent:
                  $ref: '#/components/examples/WaitingForOpponent'
                GameOver:
                  $ref: '#/components/examples/GameOver'
                RoundInProgress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: round_in_progress
                    detail: You have both moved. Play on, or resign.
                    errors: []
                    game:
                      id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: remote
                      difficulty: null
                      you: X
                      round: 1
                      version: 3
                      status: in_progress
                      message: Player X's Turn
                      board: X---O----
                      turn: X
                      legal_squares:
                      - 1
                      - 2
                      - 3
                      - 5
                      - 6
                      - 7
                      - 8
                      moves:
                      - mark: X
                        square: 0
                        reason: null
                      - mark: O
                        square: 4
                        reason: null
                      winner: null
                      winning_lines: []
                      ending: null
                      remote:
                        invite: null
                        invite_expires_at: null
                        opponent_player:
                          id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                          name: Guest
                        turn_seconds: 86400
                        deadline: '2026-02-01T09:30:00Z'
                        rematch_offered_by: null
                        rated: false
                        rating_change: null
                        matched: false
                        last_change:
                          type: moved
                          by: opponent
                        challenged_by: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                  summary: round_in_progress
          description: '`wrong_mode`, `stale_version`, `waiting_for_opponent`, `game_over`,
            `round_in_progress`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games/{id}/cancel-rematch:
    post:
      operationId: cancelRematch
      description: With no offer, nothing changes.
      summary: Withdraw or decline a rematch
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Send a random one, and resend
          the request as often as you like. It acts only once.
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VersionRequest'
            examples:
              CancelRematch:
                value: {}
                summary: cancelRematch
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              examples:
                Answer:
                  value:
                    id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                    mode: remote
                    difficulty: null
                    you: X
                    round: 1
                    version: 4
                    status: drawn
                    message: Round Aborted
                    board: '---------'
                    turn: null
                    legal_squares: []
                    moves: []
                    winner: null
                    winning_lines: []
                    ending: aborted
                    remote:
                      invite: null
                      invite_expires_at: null
                      opponent_player:
                        id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                        name: Guest
                      turn_seconds: 86400
                      deadline: null
                      rematch_offered_by: null
                      rated: false
                      rating_change: null
                      matched: false
                      last_change:
                        type: rematch_declined
                        by: you
                      challenged_by: null
                    variant: classic
                    size: 3
                    small_boards: null
                    created_at: '2026-01-31T09:30:00Z'
                    updated_at: '2026-01-31T09:30:00Z'
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'version: Use a whole number from 0 to 2147483647.'
                    errors:
                    - field: version
                      code: invalid
                      detail: Use a whole number from 0 to 2147483647.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no game with this id. GET /api/v1/games lists
                      yours.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                WrongMode:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: wrong_mode
                    detail: You can cancel a rematch in a remote game, but not in
                      a computer one.
                    errors: []
                    game:
                      id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: computer
                      difficulty: medium
                      you: X
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player X's Turn
                      board: X---O----
                      turn: X
                      legal_squares:
                      - 1
                      - 2
                      - 3
                      - 5
                      - 6
                      - 7
                      - 8
                      moves:
                      - mark: X
                        square: 0
                        reason: null
                      - mark: O
                        square: 4
                        reason: most_lines
                      winner: null
                      winning_lines: []
                      ending: null
                      remote: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                  summary: wrong_mode
                StaleVersion:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: stale_version
                    detail: The game is at version 1. Redraw it, then send that version.
                    errors: []
                    game:
                      id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: computer
                      difficulty: medium
                      you: X
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player X's Turn
                      board: X---O----
                      turn: X
                      legal_squares:
                      - 1
                      - 2
                      - 3
                      - 5
                      - 6
                      - 7
                      - 8
                      moves:
                      - mark: X
                        square: 0
                        reason: null
                      - mark: O
                        square: 4
                        reason: most_lines
                      winner: null
                      winning_lines: []
                      ending: null
                      remote: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                  summary: stale_version
          description: '`wrong_mode`, `stale_version`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games/{id}/hint:
    get:
      operationId: getHint
      description: For the player to move, in a computer or local game of any variant.
      summary: Suggest a move
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - games
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameHint'
              examples:
                GameHint:
                  value:
                    square: 2
                    reason: block
                    explanation: 'Take the top right: it stops O completing the top
                      row.'
                    effect: block
                    lines:
                    - - 0
                      - 1
                      - 2
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no game with this id. GET /api/v1/games lists
                      yours.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                WrongMode:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: wrong_mode
                    detail: You can have a hint in a computer or local game, but not
                      in a remote one.
                    errors: []
                    game:
                      id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: remote
                      difficulty: null
                      you: X
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player X's Turn
                      board: '---------'
                      turn: X
                      legal_squares:
                      - 0
                      - 1
                      - 2
                      - 3
                      - 4
                      - 5
                      - 6
                      - 7
                      - 8
                      moves: []
                      winner: null
                      winning_lines: []
                      ending: null
                      remote:
                        invite: null
                        invite_expires_at: null
                        opponent_player:
                          id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                          name: Guest
                        turn_seconds: 86400
                        deadline: null
                        rematch_offered_by: null
                        rated: false
                        rating_change: null
                        matched: false
                        last_change:
                          type: joined
                          by: you
                        challenged_by: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                  summary: wrong_mode
                GameOver:
                  $ref: '#/components/examples/GameOver'
          description: '`wrong_mode`, `game_over`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games/{id}/rounds/{number}:
    get:
      operationId: getRound
      description: Any finished round of yours, in any variant, with a review of its
        moves.
      summary: Look back at a round
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - games
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewedRound'
              examples:
                ReviewedRound:
                  value:
                    game_id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                    number: 1
                    mode: computer
                    difficulty: medium
                    you: X
                    opponent_player: null
                    board: X-OOO-XXX
                    squares:
                    - 0
                    - 4
                    - 8
                    - 2
                    - 6
                    - 3
                    - 7
                    winner: X
                    ending: line
                    variant: classic
                    size: 3
                    finished_at: '2026-01-31T09:30:00Z'
                    winning_lines:
                    - - 6
                      - 7
                      - 8
                    small_boards: null
                    rating_change: null
                    moves:
                    - mark: X
                      square: 0
                      small_boards: null
                      next_board: null
                      mistake: false
                      reason: safe
                      explanation: This is safe, because O cannot force a win after
                        it.
                      better_square: null
                      turning_point: false
                    - mark: O
                      square: 4
                      small_boards: null
                      next_board: null
                      mistake: false
                      reason: safe
                      explanation: This is safe, because X cannot force a win after
                        it.
                      better_square: null
                      turning_point: false
                    - mark: X
                      square: 8
                      small_boards: null
                      next_board: null
                      mistake: false
                      reason: safe
                      explanation: This is safe, because O cannot force a win after
                        it.
                      better_square: null
                      turning_point: false
                    - mark: O
                      square: 2
                      small_boards: null
                      next_board: null
                      mistake: true
                      reason: allow_fork
                      explanation: This lets X fork at the bottom left.
                      better_square: 1
                      turning_point: true
                    - mark: X
                      square: 6
                      small_boards: null
                      next_board: null
                      mistake: false
                      reason: fork
                      explanation: This threatens the left column and the bottom row
                        at once, and O can only stop one.
                      better_square: null
                      turning_point: false
                    - mark: O
                      square: 3
                      small_boards: null
                      next_board: null
                      mistake: false
                      reason: lost
                      explanation: No move can save O now, unless X slips.
                      better_square: null
                      turning_point: false
                    - mark: X
                      square: 7
                      small_boards: null
                      next_board: null
                      mistake: false
                      reason: win
                      explanation: This completes the bottom row and wins.
                      better_square: null
                      turning_point: false
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no game with this id. GET /api/v1/games lists
                      yours.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games/match:
    post:
      operationId: findMatch
      description: |-
        Seats you with whoever waits for the same variant and clock, or else the game is
        `waiting`. Resend the request before your place lapses, to renew it. You can have one search
        or first round for each clock, and five in all. If you have one that fits the variant and
        the clock that you name, you get that game, and the oldest if several fit. If the one with
        this clock is of another variant, the answer is `other_match`.
      summary: Play a stranger
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Send a random one, and resend
          the request as often as you like. It acts only once.
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FindMatchRequest'
            examples:
              FindMatch:
                value:
                  variant: classic
                summary: findMatch
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              examples:
                Answer:
                  value:
                    id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                    mode: remote
                    difficulty: null
                    you: X
                    round: 1
                    version: 1
                    status: in_progress
                    message: Player X's Turn
                    board: '---------'
                    turn: X
                    legal_squares:
                    - 0
                    - 1
                    - 2
                    - 3
                    - 4
                    - 5
                    - 6
                    - 7
                    - 8
                    moves: []
                    winner: null
                    winning_lines: []
                    ending: null
                    remote:
                      invite: null
                      invite_expires_at: null
                      opponent_player:
                        id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                        name: Guest
                      turn_seconds: 30
                      deadline: '2026-01-31T09:30:30Z'
                      rematch_offered_by: null
                      rated: true
                      rating_change: null
                      matched: true
                      last_change:
                        type: joined
                        by: you
                      challenged_by: null
                    variant: classic
                    size: 3
                    small_boards: null
                    created_at: '2026-01-31T09:30:00Z'
                    updated_at: '2026-01-31T09:30:00Z'
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'variant: Use one of: classic, five_by_five, gomoku, ultimate.'
                    errors:
                    - field: variant
                      code: invalid
                      detail: 'Use one of: classic, five_by_five, gomoku, ultimate.'
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait. Only `too_many_aborts` has it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                Suspended:
                  $ref: '#/components/examples/Suspended'
                TooManyAborts:
                  $ref: '#/components/examples/TooManyAborts'
          description: '`suspended`, `too_many_aborts`'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: This request was carried out earlier, and you no longer
                      have its game.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                TooManyMatches:
                  $ref: '#/components/examples/TooManyMatches'
                OtherMatch:
                  $ref: '#/components/examples/OtherMatch'
          description: '`too_many_matches`, `other_match`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games/join:
    post:
      operationId: joinGame
      description: |-
        An invite admits one player, who may safely send it again. A challenge is accepted with
        its invite, which admits only the player who is challenged.
      summary: Join a friend's game
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Send a random one, and resend
          the request as often as you like. It acts only once.
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
            examples:
              JoinGame:
                value:
                  invite: 7GQ4-MZ2X-K9TD
                summary: joinGame
        required: true
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              examples:
                Answer:
                  value:
                    id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                    mode: remote
                    difficulty: null
                    you: X
                    round: 1
                    version: 1
                    status: in_progress
                    message: Player X's Turn
                    board: '---------'
                    turn: X
                    legal_squares:
                    - 0
                    - 1
                    - 2
                    - 3
                    - 4
                    - 5
                    - 6
                    - 7
                    - 8
                    moves: []
                    winner: null
                    winning_lines: []
                    ending: null
                    remote:
                      invite: null
                      invite_expires_at: null
                      opponent_player:
                        id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                        name: Guest
                      turn_seconds: 86400
                      deadline: null
                      rematch_offered_by: null
                      rated: false
                      rating_change: null
                      matched: false
                      last_change:
                        type: joined
                        by: you
                      challenged_by: null
                    variant: classic
                    size: 3
                    small_boards: null
                    created_at: '2026-01-31T09:30:00Z'
                    updated_at: '2026-01-31T09:30:00Z'
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'invite: Use text of up to 2000 characters.'
                    errors:
                    - field: invite
                      code: invalid
                      detail: Use text of up to 2000 characters.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: No game has this invite. Check it, or ask for a new one.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '409':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InviteUsed:
                  $ref: '#/components/examples/InviteUsed'
                OwnInvite:
                  $ref: '#/components/examples/OwnInvite'
          description: '`invite_used`, `own_invite`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/games/{id}/wait:
    get:
      operationId: waitForChange
      description: |-
        A long poll. It answers as soon as the game's version is above `after`, or else after
        `timeout` seconds with the game unchanged. Give your client a longer read timeout. If
        `after` is above the version, as after a restore, it answers in about a second.
      summary: Wait for a change
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: after
        schema:
          type: integer
          maximum: 2147483647
          minimum: 0
        description: The version that you last saw.
        required: true
      - in: query
        name: timeout
        schema:
          type: integer
          maximum: 55
          minimum: 0
          default: 25
        description: Seconds.
      tags:
      - games
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              examples:
                Game:
                  value:
                    id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                    mode: computer
                    difficulty: medium
                    you: X
                    round: 1
                    version: 1
                    status: in_progress
                    message: Player X's Turn
                    board: X---O----
                    turn: X
                    legal_squares:
                    - 1
                    - 2
                    - 3
                    - 5
                    - 6
                    - 7
                    - 8
                    moves:
                    - mark: X
                      square: 0
                      reason: null
                    - mark: O
                      square: 4
                      reason: most_lines
                    winner: null
                    winning_lines: []
                    ending: null
                    remote: null
                    variant: classic
                    size: 3
                    small_boards: null
                    created_at: '2026-01-31T09:30:00Z'
                    updated_at: '2026-01-31T09:30:00Z'
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'after: Use a whole number from 0 to 2147483647.'
                    errors:
                    - field: after
                      code: invalid
                      detail: Use a whole number from 0 to 2147483647.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no game with this id. GET /api/v1/games lists
                      yours.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/changes:
    get:
      operationId: getChanges
      description: |-
        A long poll. With `after`, it answers as soon as any of your remote games is created,
        changed or removed, or else after `timeout` seconds with both lists empty. Without `after`,
        or where it cannot go on from it, it answers at once with a `reset`: up to 100 open games,
        those that wait for you first, and then the 20 most recently changed of the rest.
      summary: Follow all your remote games
      parameters:
      - in: query
        name: after
        schema:
          type: string
        description: The last answer's `cursor`.
      - in: query
        name: timeout
        schema:
          type: integer
          maximum: 55
          minimum: 0
          default: 25
        description: Seconds.
      tags:
      - changes
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Changes'
              examples:
                Changes:
                  value:
                    cursor: 3f2b8c1e5d7a4f609b1c2d3e4f5a6b7c9f86d081884c
                    reset: false
                    games:
                    - id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: remote
                      difficulty: null
                      you: X
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player X's Turn
                      board: '---------'
                      turn: X
                      legal_squares:
                      - 0
                      - 1
                      - 2
                      - 3
                      - 4
                      - 5
                      - 6
                      - 7
                      - 8
                      moves: []
                      winner: null
                      winning_lines: []
                      ending: null
                      remote:
                        invite: null
                        invite_expires_at: null
                        opponent_player:
                          id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                          name: Guest
                        turn_seconds: 86400
                        deadline: null
                        rematch_offered_by: null
                        rated: false
                        rating_change: null
                        matched: false
                        last_change:
                          type: joined
                          by: you
                        challenged_by: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                    removed:
                    - id: 0b9d6f52-7c1e-4a38-9d44-5e2f8a6c3b17
                      by: opponent
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'timeout: Use a whole number from 0 to 55.'
                    errors:
                    - field: timeout
                      code: invalid
                      detail: Use a whole number from 0 to 55.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/inbox:
    get:
      operationId: getInbox
      description: |-
        Remote games in which it is your turn, or your opponent has offered a rematch. If
        `after` is the current version, this is a long poll, like waitForChange. To keep a list of
        all your games, use getChanges, which costs far less.
      summary: List the games that wait for you
      parameters:
      - in: query
        name: after
        schema:
          type: string
          maxLength: 64
        description: The `version` that you last saw.
      - in: query
        name: timeout
        schema:
          type: integer
          maximum: 55
          minimum: 0
          default: 25
        description: Seconds.
      - in: query
        name: others
        schema:
          type: boolean
          default: false
        description: Also list and follow your other remote games.
      tags:
      - inbox
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Inbox'
              examples:
                Inbox:
                  value:
                    version: 9f86d081884c7d659a2feaa0
                    games:
                    - id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      mode: remote
                      difficulty: null
                      you: X
                      round: 1
                      version: 1
                      status: in_progress
                      message: Player X's Turn
                      board: '---------'
                      turn: X
                      legal_squares:
                      - 0
                      - 1
                      - 2
                      - 3
                      - 4
                      - 5
                      - 6
                      - 7
                      - 8
                      moves: []
                      winner: null
                      winning_lines: []
                      ending: null
                      remote:
                        invite: null
                        invite_expires_at: null
                        opponent_player:
                          id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                          name: Guest
                        turn_seconds: 86400
                        deadline: null
                        rematch_offered_by: null
                        rated: false
                        rating_change: null
                        matched: false
                        last_change:
                          type: joined
                          by: you
                        challenged_by: null
                      variant: classic
                      size: 3
                      small_boards: null
                      created_at: '2026-01-31T09:30:00Z'
                      updated_at: '2026-01-31T09:30:00Z'
                    others: null
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'others: Use true or false.'
                    errors:
                    - field: others
                      code: invalid
                      detail: Use true or false.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/rounds:
    get:
      operationId: listRounds
      description: The newest comes first.
      summary: List your finished rounds
      parameters:
      - in: query
        name: game_id
        schema:
          type: string
          format: uuid
        description: Only the rounds of this game of yours.
      - in: query
        name: variant
        schema:
          type: string
          minLength: 1
        description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may come.'
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: Default 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the page before.
      tags:
      - rounds
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoundPage'
              examples:
                RoundPage:
                  value:
                    results:
                    - game_id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      number: 1
                      mode: computer
                      difficulty: medium
                      you: X
                      opponent_player: null
                      board: X-OOO-XXX
                      squares:
                      - 0
                      - 4
                      - 8
                      - 2
                      - 6
                      - 3
                      - 7
                      winner: X
                      ending: line
                      variant: classic
                      size: 3
                      finished_at: '2026-01-31T09:30:00Z'
                      winning_lines:
                      - - 6
                        - 7
                        - 8
                      small_boards: null
                      rating_change: null
                    next_cursor: null
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'game_id: Use a game''s id, which is a UUID.'
                    errors:
                    - field: game_id
                      code: invalid
                      detail: Use a game's id, which is a UUID.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: You have no game with this id. GET /api/v1/games lists
                      yours.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/opponents:
    get:
      operationId: listOpponents
      description: |-
        The most recently played comes first. Erased players and those whom you block are left
        out. To challenge one, send their id to createGame as `opponent_id`.
      summary: List the people you have played
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: Default 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the page before.
      tags:
      - opponents
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PastOpponentPage'
              examples:
                PastOpponentPage:
                  value:
                    results:
                    - player:
                        id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                        name: Guest
                      played: 3
                      wins: 2
                      losses: 0
                      draws: 1
                      last_played_at: '2026-01-31T09:30:00Z'
                    next_cursor: null
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'limit: Use a whole number from 1 to 100.'
                    errors:
                    - field: limit
                      code: invalid
                      detail: Use a whole number from 1 to 100.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/searches:
    get:
      operationId: listSearches
      description: |-
        The queues in which a stranger whom you could play is waiting now. To join one, send its
        `variant` and `turn_seconds` to findMatch.
      summary: See who is waiting for a game
      tags:
      - searches
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SearchList'
              examples:
                SearchList:
                  value:
                    results:
                    - variant: gomoku
                      turn_seconds: 30
                      players: 1
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/scores:
    get:
      operationId: getScores
      description: Only finished rounds count, and local ones do not.
      summary: Read your score
      parameters:
      - in: query
        name: variant
        schema:
          type: string
          minLength: 1
        description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may come.
          Default all together.'
      tags:
      - scores
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scores'
              examples:
                Scores:
                  value:
                    played: 3
                    wins: 2
                    losses: 0
                    draws: 1
                    by_opponent:
                    - played: 3
                      wins: 2
                      losses: 0
                      draws: 1
                      opponent: easy
                    by_variant:
                    - played: 3
                      wins: 2
                      losses: 0
                      draws: 1
                      variant: classic
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'variant: Use one of: classic, five_by_five, gomoku, ultimate.'
                    errors:
                    - field: variant
                      code: invalid
                      detail: 'Use one of: classic, five_by_five, gomoku, ultimate.'
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/scores/reset:
    post:
      operationId: resetScores
      description: Touches no game and no recorded round.
      summary: Reset your score
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Send a random one, and resend
          the request as often as you like. It acts only once.
      tags:
      - scores
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResetScoresRequest'
            examples:
              ResetScores:
                value:
                  opponent: medium
                summary: resetScores
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scores'
              examples:
                Scores:
                  value:
                    played: 3
                    wins: 2
                    losses: 0
                    draws: 1
                    by_opponent:
                    - played: 3
                      wins: 2
                      losses: 0
                      draws: 1
                      opponent: easy
                    by_variant:
                    - played: 3
                      wins: 2
                      losses: 0
                      draws: 1
                      variant: classic
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'opponent: Use one of: beginner, easy, medium, hard, newell_simon,
                      master, human.'
                    errors:
                    - field: opponent
                      code: invalid
                      detail: 'Use one of: beginner, easy, medium, hard, newell_simon,
                        master, human.'
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/ratings:
    get:
      operationId: listRatings
      summary: Read your ratings
      tags:
      - ratings
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatingList'
              examples:
                RatingList:
                  value:
                    results:
                    - variant: gomoku
                      rating: 1532
                      played: 8
                      rank: 12
                      opponents_needed: 0
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/leaderboards/{variant}:
    get:
      operationId: getLeaderboard
      summary: List the best players
      parameters:
      - in: path
        name: variant
        schema:
          type: string
        description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may come.'
        required: true
        examples:
          Classic:
            value: classic
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: Default 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the page before.
      tags:
      - leaderboards
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LeaderboardPage'
              examples:
                LeaderboardPage:
                  value:
                    results:
                    - rank: 1
                      player:
                        id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                        name: Guest
                      rating: 1710
                      played: 64
                    next_cursor: null
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'limit: Use a whole number from 1 to 100.'
                    errors:
                    - field: limit
                      code: invalid
                      detail: Use a whole number from 1 to 100.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: There is nothing at this path. /api/v1/docs lists every
                      path and its ids.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/blocks:
    get:
      operationId: listBlocks
      description: The newest comes first.
      summary: List whom you block
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: Default 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the page before.
      tags:
      - blocks
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BlockPage'
              examples:
                BlockPage:
                  value:
                    results:
                    - player:
                        id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                        name: Guest
                      created_at: '2026-01-31T09:30:00Z'
                    next_cursor: null
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'limit: Use a whole number from 1 to 100.'
                    errors:
                    - field: limit
                      code: invalid
                      detail: Use a whole number from 1 to 100.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/blocks/{player_id}:
    put:
      operationId: blockPlayer
      description: |-
        You two are never paired or given a rematch, and neither can join the other's invite. You
        see their name as empty, so fetch your games again. A round in progress carries on.
      summary: Block a player
      parameters:
      - in: path
        name: player_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - blocks
      security:
      - bearerAuth: []
      responses:
        '204':
          description: No Content
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: There is no player with this id. They may have been erased.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: unblockPlayer
      description: It succeeds even if there was no such block.
      summary: Unblock a player
      parameters:
      - in: path
        name: player_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - blocks
      security:
      - bearerAuth: []
      responses:
        '204':
          description: No Content
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: There is nothing at this path. /api/v1/docs lists every
                      path and its ids.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/reports:
    get:
      operationId: listReports
      description: The newest comes first. It does not say what came of them.
      summary: List your reports
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: Default 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the page before.
      tags:
      - reports
      security:
      - bearerAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportPage'
              examples:
                ReportPage:
                  value:
                    results:
                    - player_id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                      reason: stalling
                      note: They let the clock run down on every move.
                      game_id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                      created_at: '2026-01-31T09:30:00Z'
                    next_cursor: null
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'limit: Use a whole number from 1 to 100.'
                    errors:
                    - field: limit
                      code: invalid
                      detail: Use a whole number from 1 to 100.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: reportPlayer
      description: |-
        A second report of the same player, name and reason updates your open one, which keeps
        its note and its game unless you send others.
      summary: Report a player
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Send a random one, and resend
          the request as often as you like. It acts only once.
      tags:
      - reports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReportPlayerRequest'
            examples:
              ReportPlayer:
                value:
                  player_id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
                  reason: cheating
                  game_id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
                summary: reportPlayer
        required: true
      security:
      - bearerAuth: []
      responses:
        '204':
          description: No Content
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'game_id: Use a game of yours with that player, or leave
                      it out.'
                    errors:
                    - field: game_id
                      code: not_shared
                      detail: Use a game of yours with that player, or leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: There is no player with this id. They may have been erased.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/variants:
    get:
      operationId: listVariants
      summary: List the games on offer
      tags:
      - variants
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VariantList'
              examples:
                VariantList:
                  value:
                    results:
                    - name: classic
                      description: Three in a row wins, on 3 by 3 squares.
                      size: 3
                      difficulties:
                      - name: beginner
                        description: Plays anywhere, at random.
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/difficulties:
    get:
      operationId: listDifficulties
      summary: List the computer's opponents
      tags:
      - analysis
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DifficultyList'
              examples:
                DifficultyList:
                  value:
                    results:
                    - name: easy
                      description: Wins and blocks when it can, but falls to a fork.
                      rules:
                      - win
                      - block
                      - random
                      unbeatable: false
                      win_rate_as_x: 0.8955
                      win_rate_as_o: 0.6997
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'verbose: There is no such field. Leave it out.'
                    errors:
                    - field: verbose
                      code: unknown_field
                      detail: There is no such field. Leave it out.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/positions/{board}:
    get:
      operationId: getPosition
      description: On a finished board `turn`, `value` and `hint` are null, and the
        lists are empty.
      summary: Analyse a board
      parameters:
      - in: path
        name: board
        schema:
          type: string
        description: Nine characters in either case, with `-`, `.` or `_` for an empty
          square.
        required: true
        examples:
          OppositeCorners:
            value: X---O---X
            summary: Opposite corners
      tags:
      - analysis
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Position'
              examples:
                Position:
                  value:
                    board: X-OOO-X-X
                    canonical: O-X-O-XOX
                    status: in_progress
                    turn: X
                    winner: null
                    winning_lines: []
                    value: win
                    hint:
                      square: 7
                      reason: win
                      explanation: 'Take the bottom middle: it completes the bottom
                        row and wins.'
                      effect: complete_line
                      lines:
                      - - 6
                        - 7
                        - 8
                    moves:
                    - square: 1
                      value: loss
                      moves_to_end: 2
                      random_win_rate: 0.0
                    - square: 5
                      value: draw
                      moves_to_end: 3
                      random_win_rate: 0.5
                    - square: 7
                      value: win
                      moves_to_end: 1
                      random_win_rate: 1.0
                    choices:
                    - difficulty: beginner
                      reason: random
                      squares:
                      - 1
                      - 5
                      - 7
                    - difficulty: easy
                      reason: win
                      squares:
                      - 7
                    - difficulty: medium
                      reason: win
                      squares:
                      - 7
                    - difficulty: hard
                      reason: win
                      squares:
                      - 7
                    - difficulty: newell_simon
                      reason: win
                      squares:
                      - 7
                    - difficulty: master
                      reason: win
                      squares:
                      - 7
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'board: A board is nine characters, each X, O or -, such
                      as X---O---X.'
                    errors:
                    - field: board
                      code: invalid
                      detail: A board is nine characters, each X, O or -, such as
                        X---O---X.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: There is nothing at this path. /api/v1/docs lists every
                      path and its ids.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/reviews/{squares}:
    get:
      operationId: getReview
      summary: Find where a round was won or lost
      parameters:
      - in: path
        name: squares
        schema:
          type: string
        description: The squares of a game or its beginning, in order, with commas.
        required: true
        examples:
          AWinByFork:
            value: 0,4,8,2,6,3,7
            summary: A win by fork
      tags:
      - analysis
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
              examples:
                Review:
                  value:
                    board: X-O-O---X
                    status: in_progress
                    winner: null
                    moves:
                    - mark: X
                      square: 0
                      value_before: draw
                      value_after: draw
                      mistake: false
                      safe_squares:
                      - 0
                      - 1
                      - 2
                      - 3
                      - 4
                      - 5
                      - 6
                      - 7
                      - 8
                      reason: safe
                      explanation: This is safe, because O cannot force a win after
                        it.
                    - mark: O
                      square: 4
                      value_before: draw
                      value_after: draw
                      mistake: false
                      safe_squares:
                      - 4
                      reason: safe
                      explanation: This is safe, because X cannot force a win after
                        it.
                    - mark: X
                      square: 8
                      value_before: draw
                      value_after: draw
                      mistake: false
                      safe_squares:
                      - 1
                      - 2
                      - 3
                      - 5
                      - 6
                      - 7
                      - 8
                      reason: safe
                      explanation: This is safe, because O cannot force a win after
                        it.
                    - mark: O
                      square: 2
                      value_before: draw
                      value_after: loss
                      mistake: true
                      safe_squares:
                      - 1
                      - 3
                      - 5
                      - 7
                      reason: allow_fork
                      explanation: This lets X fork at the bottom left.
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'squares: Move 2 is not legal: square 4 is taken.'
                    errors:
                    - field: squares
                      code: illegal_play
                      detail: 'Move 2 is not legal: square 4 is taken.'
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: There is nothing at this path. /api/v1/docs lists every
                      path and its ids.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/strategy-maps/{mark}:
    get:
      operationId: getStrategyMap
      description: |-
        One fractal picture. Each board shows the strategy's move in red, and each square that
        the opponent could answer on holds the board that follows.
      summary: Draw a whole strategy
      parameters:
      - in: path
        name: mark
        schema:
          $ref: '#/components/schemas/Mark'
        required: true
      - in: query
        name: difficulty
        schema:
          type: string
          default: master
          minLength: 1
        description: '`beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`;
          more may come.'
      tags:
      - analysis
      responses:
        '200':
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'difficulty: Use one of: beginner, easy, medium, hard,
                      newell_simon, master.'
                    errors:
                    - field: difficulty
                      code: invalid
                      detail: 'Use one of: beginner, easy, medium, hard, newell_simon,
                        master.'
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: There is nothing at this path. /api/v1/docs lists every
                      path and its ids.
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /api/v1/puzzles/{variant}/{date}:
    get:
      operationId: getPuzzle
      description: The service keeps no attempts. Check each move against `solution`
        yourself.
      summary: Get the puzzle of a day
      parameters:
      - in: path
        name: variant
        schema:
          type: string
        description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may come.'
        required: true
        examples:
          Classic:
            value: classic
      - in: path
        name: date
        schema:
          type: string
          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}$
        description: The player's own date, as YYYY-MM-DD.
        required: true
        examples:
          NewYear'sDay:
            value: '2027-01-01'
            summary: New Year's Day
      tags:
      - analysis
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Puzzle'
              examples:
                Puzzle:
                  value:
                    variant: classic
                    date: '2027-01-01'
                    size: 3
                    squares:
                    - 1
                    - 6
                    - 3
                    - 2
                    turn: X
                    board: -XOX--O--
                    small_boards: null
                    legal_squares:
                    - 0
                    - 4
                    - 5
                    - 7
                    - 8
                    moves_to_win: 2
                    solution:
                    - mark: X
                      square: 4
                      board: -XOXX-O--
                      small_boards: null
                      legal_squares:
                      - 0
                      - 5
                      - 7
                      - 8
                    - mark: O
                      square: 5
                      board: -XOXXOO--
                      small_boards: null
                      legal_squares:
                      - 0
                      - 7
                      - 8
                    - mark: X
                      square: 7
                      board: -XOXXOOX-
                      small_boards: null
                      legal_squares: []
                    winning_lines:
                    - - 1
                      - 4
                      - 7
          description: OK
        '400':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                InvalidRequest:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: invalid_request
                    detail: 'date: The calendar has no 2027-02-30.'
                    errors:
                    - field: date
                      code: invalid
                      detail: The calendar has no 2027-02-30.
                    game: null
                  summary: invalid_request
                MalformedRequest:
                  $ref: '#/components/examples/MalformedRequest'
          description: '`invalid_request`, `malformed_request`'
        '404':
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                NotFound:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: 'This variant has no puzzles. Use one of: classic, five_by_five,
                      gomoku, ultimate.'
                    errors: []
                    game: null
                  summary: not_found
          description: '`not_found`'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
components:
  schemas:
    Block:
      type: object
      properties:
        player:
          allOf:
          - $ref: '#/components/schemas/OpponentPlayer'
          description: With their name as it was when you blocked them.
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - player
    BlockPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Block'
        next_cursor:
          type: string
          nullable: true
          description: Send it as `cursor`. Null on the last page.
      required:
      - next_cursor
      - results
    Changes:
      type: object
      properties:
        cursor:
          type: string
          description: Opaque. Send it as the next `after`.
        reset:
          type: boolean
          description: If true, replace your list with `games`.
        games:
          type: array
          items:
            $ref: '#/components/schemas/Game'
          description: Each game that was created or changed, once and as it is now.
        removed:
          type: array
          items:
            $ref: '#/components/schemas/RemovedGame'
          description: The games to take out of your list.
      required:
      - cursor
      - games
      - removed
      - reset
    CreateGameRequest:
      type: object
      properties:
        mode:
          type: string
          description: '`computer`, `local`, `remote`; more may come. Default `computer`.'
        difficulty:
          type: string
          description: '`beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`;
            more may come. For a computer game. Default `hard`.'
        mark:
          allOf:
          - $ref: '#/components/schemas/Mark'
          description: Yours, in a computer or remote game. Default `X`.
        seed:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Makes the computer's play repeatable.
        turn_seconds:
          type: integer
          maximum: 604800
          minimum: 5
          description: The time for each move of a remote game. Default 86400.
        variant:
          type: string
          description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may
            come. Default `classic`.'
        opponent_id:
          type: string
          format: uuid
          description: Makes a remote game a challenge to one of your past opponents.
      additionalProperties: false
    CreatePlayerRequest:
      type: object
      properties:
        name:
          type: string
          description: Shown to opponents. Default empty.
          maxLength: 40
      additionalProperties: false
    CreateTokenRequest:
      type: object
      description: One of the two.
      properties:
        link_code:
          type: string
          description: In any letter case, with or without dashes or spaces, or within
            a link.
          maxLength: 2000
        id_token:
          type: string
          description: A JWT from your app's own sign-in.
          maxLength: 16000
      additionalProperties: false
    DataEntry:
      type: object
      properties:
        key:
          type: string
        value:
          type: string
          description: Exactly as it was sent.
        version:
          type: integer
          description: 1 at first, and one more after each change.
        updated_at:
          type: string
          format: date-time
      required:
      - key
      - updated_at
      - value
      - version
    DataEntryPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/DataEntry'
        next_cursor:
          type: string
          nullable: true
          description: Send it as `cursor`. Null on the last page.
      required:
      - next_cursor
      - results
    Difficulty:
      type: object
      properties:
        name:
          type: string
          description: '`beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`;
            more may come.'
        description:
          type: string
        rules:
          type: array
          items:
            type: string
          description: 'In order: the first to offer a square decides.'
        unbeatable:
          type: boolean
        win_rate_as_x:
          type: number
          format: double
          description: Against random play, from 0 to 1.
        win_rate_as_o:
          type: number
          format: double
          description: Against random play, from 0 to 1.
      required:
      - description
      - name
      - rules
      - unbeatable
      - win_rate_as_o
      - win_rate_as_x
    DifficultyChoice:
      type: object
      properties:
        difficulty:
          type: string
          description: '`beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`;
            more may come.'
        reason:
          type: string
          description: '`random`, `win`, `block`, `most_lines`, `safe_most_lines`,
            `fork`, `block_fork`, `centre`, `opposite_corner`, `empty_corner`, `empty_side`,
            `best_odds`, `nearby`, `good_square`, `force_win`, `stop_threats`, `search`,
            `open_lines`, `take_board`, `nearly_best`, `best_square`; more may come.'
        squares:
          type: array
          items:
            type: integer
          description: It picks one of these, each as likely as the next.
      required:
      - difficulty
      - reason
      - squares
    DifficultyList:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Difficulty'
          description: Weakest first.
      required:
      - results
    DifficultyName:
      type: string
      enum:
      - beginner
      - easy
      - medium
      - hard
      - newell_simon
      - master
    FieldError:
      type: object
      properties:
        field:
          type: string
        code:
          type: string
          description: Stable, such as `required`, `unknown_field`, `too_long`, `banned_word`
            or `invalid`. Treat one that you do not know as `invalid`.
        detail:
          type: string
      required:
      - code
      - detail
      - field
    FindMatchRequest:
      type: object
      properties:
        variant:
          type: string
          description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may
            come. Default `classic`, unless you have a match in another already.'
        turn_seconds:
          type: integer
          maximum: 604800
          minimum: 5
          description: The time for each move. Default 30.
        wait_seconds:
          type: integer
          maximum: 604800
          minimum: 5
          description: How long your place is kept after this request, up to the larger
            of 60 and the waiting game's `turn_seconds`. Default 60, which never shortens
            it.
      additionalProperties: false
    Game:
      type: object
      description: Everything needed to draw the board and its message.
      properties:
        id:
          type: string
          format: uuid
        mode:
          type: string
          description: '`computer`, `local`, `remote`; more may come.'
        difficulty:
          type: string
          nullable: true
          description: '`beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`;
            more may come. Null unless the mode is `computer`.'
        you:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
          description: Your mark. Null in a local game. It means nothing while a search
            waits.
        round:
          type: integer
          description: 1 at first; one more after each restart.
        version:
          type: integer
          description: 0 at first; one more after each change.
        status:
          $ref: '#/components/schemas/GameStatus'
        message:
          type: string
          description: For display only.
        board:
          type: string
          description: '`X`, `O` or `-` for each square, square 0 first.'
        turn:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
          description: Null unless in progress.
        legal_squares:
          type: array
          items:
            type: integer
          description: What you may play now. Empty when it is not your turn.
        moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: This round's, in the order played.
        winner:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
        winning_lines:
          type: array
          items:
            type: array
            items:
              type: integer
          description: Every completed line, as its squares.
        ending:
          type: string
          nullable: true
          description: '`line`, `full_board`, `resignation`, `timeout`, `aborted`;
            more may come. Null until the round ends.'
        remote:
          allOf:
          - $ref: '#/components/schemas/Remote'
          nullable: true
          description: Null unless the mode is `remote`.
        variant:
          type: string
          description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may
            come.'
        size:
          type: integer
          description: The squares along a side of the board.
        small_boards:
          type: string
          nullable: true
          description: 'In `ultimate`, each small board: `X` or `O` if won, `=` if
            drawn, `-` if open.'
        created_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
      required:
      - board
      - created_at
      - difficulty
      - ending
      - id
      - legal_squares
      - message
      - mode
      - moves
      - remote
      - round
      - size
      - small_boards
      - status
      - turn
      - updated_at
      - variant
      - version
      - winner
      - winning_lines
      - you
    GameHint:
      type: object
      properties:
        square:
          type: integer
        reason:
          type: string
          description: '`random`, `win`, `block`, `most_lines`, `safe_most_lines`,
            `fork`, `block_fork`, `centre`, `opposite_corner`, `empty_corner`, `empty_side`,
            `best_odds`, `nearby`, `good_square`, `force_win`, `stop_threats`, `search`,
            `open_lines`, `take_board`, `nearly_best`, `best_square`; more may come.'
        explanation:
          type: string
          description: One plain sentence.
        effect:
          type: string
          description: '`complete_line`, `fill_board`, `fork`, `block`, `threat_then_win`,
            `block_fork`, `threat_stops_fork`, `threat`, `safe`, `lost_block`, `lost_threat`,
            `win_round`, `last_hope`, `win_next_move`, `begin_threats`, `prevent_win`,
            `stop_threats`, `stop_one_threat`, `gain_time`, `only_move`, `best_guess`;
            more may come. Hints with the same effect have the same sentence.'
        lines:
          type: array
          items:
            type: array
            items:
              type: integer
          description: The lines that `explanation` names, in its order, each as its
            squares.
      required:
      - effect
      - explanation
      - lines
      - reason
      - square
    GamePage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Game'
        next_cursor:
          type: string
          nullable: true
          description: Send it as `cursor`. Null on the last page.
      required:
      - next_cursor
      - results
    GameStatus:
      type: string
      enum:
      - waiting
      - in_progress
      - won
      - drawn
    Hint:
      type: object
      description: A move that is always safe, and that wins soonest where a win can
        be forced.
      properties:
        square:
          type: integer
        reason:
          type: string
          description: '`win`, `block`, `fork`, `block_fork`, `centre`, `opposite_corner`,
            `empty_corner`, `empty_side`, `force_win`; more may come.'
        explanation:
          type: string
          description: One plain sentence.
        effect:
          type: string
          description: '`complete_line`, `fill_board`, `fork`, `block`, `threat_then_win`,
            `block_fork`, `threat_stops_fork`, `threat`, `safe`, `lost_block`, `lost_threat`;
            more may come. Hints with the same effect have the same sentence.'
        lines:
          type: array
          items:
            type: array
            items:
              type: integer
          description: The lines that `explanation` names, in its order, each as its
            squares.
      required:
      - effect
      - explanation
      - lines
      - reason
      - square
    Inbox:
      type: object
      properties:
        version:
          type: string
          description: Opaque. It changes whenever either list does.
        games:
          type: array
          items:
            $ref: '#/components/schemas/Game'
          description: At most 100, the most urgent first.
        others:
          type: array
          items:
            $ref: '#/components/schemas/Game'
          nullable: true
          description: 20 of your other remote games, open ones first. Null unless
            asked for.
      required:
      - games
      - others
      - version
    JoinRequest:
      type: object
      properties:
        invite:
          type: string
          description: In any letter case, with or without dashes or spaces, or within
            a link.
          maxLength: 2000
      required:
      - invite
      additionalProperties: false
    LastChange:
      type: object
      description: The change that made this `version`.
      properties:
        type:
          type: string
          description: '`created`, `joined`, `moved`, `resigned`, `aborted`, `timed_out`,
            `rematch_offered`, `rematch_declined`, `rematch_started`, `rematch_withdrawn`,
            `left`, `clock_extended`; more may come.'
        by:
          type: string
          nullable: true
          description: '`you`, `opponent`; more may come. Null if the service made
            it.'
      required:
      - by
      - type
    LeaderboardEntry:
      type: object
      properties:
        rank:
          type: integer
          description: 'Equal ratings share a rank: 1, 2, 2, 4.'
        player:
          $ref: '#/components/schemas/OpponentPlayer'
        rating:
          type: integer
        played:
          type: integer
      required:
      - played
      - player
      - rank
      - rating
    LeaderboardPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/LeaderboardEntry'
        next_cursor:
          type: string
          nullable: true
          description: Send it as `cursor`. Null on the last page.
      required:
      - next_cursor
      - results
    LinkAccountRequest:
      type: object
      properties:
        id_token:
          type: string
          description: A JWT from your app's own sign-in.
          maxLength: 16000
      required:
      - id_token
      additionalProperties: false
    LinkCode:
      type: object
      properties:
        code:
          type: string
          description: 'Whoever has it can become you: show it to nobody else.'
        expires_at:
          type: string
          format: date-time
      required:
      - code
      - expires_at
    Mark:
      type: string
      enum:
      - X
      - O
    Mode:
      type: string
      enum:
      - computer
      - local
      - remote
    Move:
      type: object
      properties:
        mark:
          $ref: '#/components/schemas/Mark'
        square:
          type: integer
        reason:
          type: string
          nullable: true
          description: '`random`, `win`, `block`, `most_lines`, `safe_most_lines`,
            `fork`, `block_fork`, `centre`, `opposite_corner`, `empty_corner`, `empty_side`,
            `best_odds`, `nearby`, `good_square`, `force_win`, `stop_threats`, `search`,
            `open_lines`, `take_board`, `nearly_best`, `best_square`; more may come.
            The computer''s rule; null for a person''s move.'
      required:
      - mark
      - reason
      - square
    MoveForecast:
      type: object
      properties:
        square:
          type: integer
        value:
          allOf:
          - $ref: '#/components/schemas/MoveValue'
          description: For the mover, with perfect play after it.
        moves_to_end:
          type: integer
          description: This one included. The winner hurries and the loser stalls.
        random_win_rate:
          type: number
          format: double
          description: The mover's, if both then play at random.
      required:
      - moves_to_end
      - random_win_rate
      - square
      - value
    MoveRequest:
      type: object
      properties:
        square:
          type: integer
          maximum: 224
          minimum: 0
          description: From 0, row by row from the top left.
        version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The version that you last saw. With it, a resent request never
            acts twice.
      required:
      - square
      additionalProperties: false
    MoveValue:
      type: string
      enum:
      - win
      - draw
      - loss
    NewPlayer:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        created_at:
          type: string
          format: date-time
        account_id:
          type: string
          nullable: true
          description: The `sub` of your id token. Opponents never see it.
        account_provider:
          type: string
          nullable: true
          description: The provider's name in lower case. Null if it has none.
        token:
          type: string
          description: 'Keep it: it is never shown again.'
      required:
      - account_id
      - account_provider
      - created_at
      - id
      - name
      - token
    OpponentName:
      type: string
      enum:
      - beginner
      - easy
      - medium
      - hard
      - newell_simon
      - master
      - human
    OpponentPlayer:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
          description: 'Chosen by that player: show it as text, never markup. Empty
            if they have none, are suspended or are blocked by you.'
      required:
      - id
      - name
    OpponentScore:
      type: object
      properties:
        played:
          type: integer
        wins:
          type: integer
        losses:
          type: integer
        draws:
          type: integer
        opponent:
          type: string
          description: '`beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`,
            `human`; more may come.'
      required:
      - draws
      - losses
      - opponent
      - played
      - wins
    PastMove:
      type: object
      properties:
        mark:
          $ref: '#/components/schemas/Mark'
        square:
          type: integer
        small_boards:
          type: string
          nullable: true
          description: In `ultimate`, their state after this move.
        next_board:
          type: integer
          nullable: true
          description: In `ultimate`, the small board in which the reply must be played,
            from 0 to 8. Null if the choice is free.
        mistake:
          type: boolean
          description: True only where the service has proved it.
        reason:
          type: string
          nullable: true
          description: '`win`, `fill_board`, `fork`, `block`, `force_win`, `block_fork`,
            `threat`, `safe`, `lost`, `miss_win`, `miss_fork`, `miss_forced_win`,
            `allow_win`, `allow_fork`, `allow_forced_win`; more may come. Null where
            nothing was proved.'
        explanation:
          type: string
          nullable: true
          description: What `reason` says, in words.
        better_square:
          type: integer
          nullable: true
          description: For a mistake, a square that avoids it.
        turning_point:
          type: boolean
          description: True of the move that decided the round, where a review should
            open. Every round won by a line has one.
      required:
      - better_square
      - explanation
      - mark
      - mistake
      - next_board
      - reason
      - small_boards
      - square
      - turning_point
    PastOpponent:
      type: object
      description: Your results in the recorded rounds against one player.
      properties:
        player:
          $ref: '#/components/schemas/OpponentPlayer'
        played:
          type: integer
        wins:
          type: integer
        losses:
          type: integer
        draws:
          type: integer
        last_played_at:
          type: string
          format: date-time
      required:
      - draws
      - last_played_at
      - losses
      - played
      - player
      - wins
    PastOpponentPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/PastOpponent'
        next_cursor:
          type: string
          nullable: true
          description: Send it as `cursor`. Null on the last page.
      required:
      - next_cursor
      - results
    Player:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        created_at:
          type: string
          format: date-time
        account_id:
          type: string
          nullable: true
          description: The `sub` of your id token. Opponents never see it.
        account_provider:
          type: string
          nullable: true
          description: The provider's name in lower case. Null if it has none.
      required:
      - account_id
      - account_provider
      - created_at
      - id
      - name
    Position:
      type: object
      properties:
        board:
          type: string
          description: '`X`, `O` or `-` for each square, square 0 first.'
        canonical:
          type: string
          description: The first of its 8 symmetric boards in ASCII order.
        status:
          $ref: '#/components/schemas/GameStatus'
        turn:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
        winner:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
        winning_lines:
          type: array
          items:
            type: array
            items:
              type: integer
          description: Every completed line, as its squares.
        value:
          allOf:
          - $ref: '#/components/schemas/MoveValue'
          nullable: true
          description: For `turn`, with perfect play.
        hint:
          allOf:
          - $ref: '#/components/schemas/Hint'
          nullable: true
        moves:
          type: array
          items:
            $ref: '#/components/schemas/MoveForecast'
        choices:
          type: array
          items:
            $ref: '#/components/schemas/DifficultyChoice'
          description: What each difficulty would play, and why.
      required:
      - board
      - canonical
      - choices
      - hint
      - moves
      - status
      - turn
      - value
      - winner
      - winning_lines
    Problem:
      type: object
      description: An RFC 9457 problem document. The refused request has changed nothing.
      properties:
        type:
          type: string
          description: Always `about:blank`.
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          description: Stable, so branch on it. Each operation lists its own.
        detail:
          type: string
          description: What was wrong and what would work.
        errors:
          type: array
          items:
            $ref: '#/components/schemas/FieldError'
          description: The fields at fault, if any.
        game:
          allOf:
          - $ref: '#/components/schemas/Game'
          nullable: true
          description: On a 409 about a game of yours, that game as it stands.
      required:
      - code
      - detail
      - errors
      - game
      - status
      - title
      - type
    PutDataRequest:
      type: object
      properties:
        value:
          type: string
          description: Any text of up to 4096 bytes in UTF-8, such as your JSON.
          maxLength: 4096
        version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The version that you read, or 0 if there was no entry. If you
            leave it out, the value replaces whatever is there.
      required:
      - value
      additionalProperties: false
    Puzzle:
      type: object
      properties:
        variant:
          type: string
          description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may
            come.'
        date:
          type: string
          format: date
        size:
          type: integer
          description: The squares along a side of the board.
        squares:
          type: array
          items:
            type: integer
          description: The moves that lead to the position.
        board:
          type: string
          description: '`X`, `O` or `-` for each square, square 0 first.'
        small_boards:
          type: string
          nullable: true
          description: 'In `ultimate`, each small board: `X` or `O` if won, `=` if
            drawn, `-` if open.'
        turn:
          allOf:
          - $ref: '#/components/schemas/Mark'
          description: Who is to move and win.
        legal_squares:
          type: array
          items:
            type: integer
          description: Where the first move may be.
        moves_to_win:
          type: integer
          description: '2 or 3: the solver''s own moves, the winning one included.'
        solution:
          type: array
          items:
            $ref: '#/components/schemas/PuzzleMove'
          description: Every move to the win, the defender's included. Each of the
            solver's is the only one that wins in the moves that remain.
        winning_lines:
          type: array
          items:
            type: array
            items:
              type: integer
          description: Every completed line, as its squares.
      required:
      - board
      - date
      - legal_squares
      - moves_to_win
      - size
      - small_boards
      - solution
      - squares
      - turn
      - variant
      - winning_lines
    PuzzleMove:
      type: object
      description: A move, with the position after it.
      properties:
        mark:
          $ref: '#/components/schemas/Mark'
        square:
          type: integer
        board:
          type: string
          description: '`X`, `O` or `-` for each square, square 0 first.'
        small_boards:
          type: string
          nullable: true
          description: 'In `ultimate`, each small board: `X` or `O` if won, `=` if
            drawn, `-` if open.'
        legal_squares:
          type: array
          items:
            type: integer
          description: Where the next move may be. It is empty after the last.
      required:
      - board
      - legal_squares
      - mark
      - small_boards
      - square
    Rating:
      type: object
      properties:
        variant:
          type: string
          description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may
            come.'
        rating:
          type: integer
        played:
          type: integer
          description: Rated rounds.
        rank:
          type: integer
          nullable: true
          description: Null until you have had rated rounds against 5 opponents.
        opponents_needed:
          type: integer
          description: How many more different opponents until you are ranked, or
            0.
      required:
      - opponents_needed
      - played
      - rank
      - rating
      - variant
    RatingList:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Rating'
          description: For each variant with a rated round of yours.
      required:
      - results
    Remote:
      type: object
      description: The facts of a game on two devices, each null where it does not
        apply.
      properties:
        invite:
          type: string
          nullable: true
          description: Shown only while a friend is awaited.
        invite_expires_at:
          type: string
          format: date-time
          nullable: true
          description: When the invite, or the search for a stranger, lapses.
        opponent_player:
          allOf:
          - $ref: '#/components/schemas/OpponentPlayer'
          nullable: true
        turn_seconds:
          type: integer
        deadline:
          type: string
          format: date-time
          nullable: true
          description: When the player to move runs out of time.
        rematch_offered_by:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
        rated:
          type: boolean
          description: True in the first round of a matched game.
        rating_change:
          type: integer
          nullable: true
          description: Your gain or loss, once this rated round has a result.
        matched:
          type: boolean
          description: True between strangers, in every round.
        last_change:
          allOf:
          - $ref: '#/components/schemas/LastChange'
          nullable: true
          description: Null where it is not known.
        challenged_by:
          type: string
          nullable: true
          description: '`you`, `opponent`; more may come. Null unless this is a challenge
            that waits.'
      required:
      - challenged_by
      - deadline
      - invite
      - invite_expires_at
      - last_change
      - matched
      - opponent_player
      - rated
      - rating_change
      - rematch_offered_by
      - turn_seconds
    RemovedGame:
      type: object
      properties:
        id:
          type: string
          format: uuid
        by:
          type: string
          nullable: true
          description: '`you`, `opponent`; more may come. Null if the service removed
            it.'
      required:
      - by
      - id
    Report:
      type: object
      properties:
        player_id:
          type: string
          format: uuid
        reason:
          type: string
          description: '`name`, `cheating`, `stalling`, `other`; more may come.'
        note:
          type: string
        game_id:
          type: string
          format: uuid
          nullable: true
          description: The game may be gone by now.
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - game_id
      - note
      - player_id
      - reason
    ReportPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Report'
        next_cursor:
          type: string
          nullable: true
          description: Send it as `cursor`. Null on the last page.
      required:
      - next_cursor
      - results
    ReportPlayerRequest:
      type: object
      properties:
        player_id:
          type: string
          format: uuid
        reason:
          type: string
          description: '`name`, `cheating`, `stalling`, `other`; more may come.'
        note:
          type: string
          description: For the operators. Default empty.
          maxLength: 500
        game_id:
          type: string
          format: uuid
          description: A game of yours with that player. The operators see its moves.
      required:
      - player_id
      - reason
      additionalProperties: false
    ReportReason:
      type: string
      enum:
      - name
      - cheating
      - stalling
      - other
    ResetScoresRequest:
      type: object
      properties:
        opponent:
          type: string
          description: '`beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`,
            `human`; more may come. Default all.'
        variant:
          type: string
          description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may
            come. Default all.'
      additionalProperties: false
    RestartRequest:
      type: object
      properties:
        difficulty:
          type: string
          description: '`beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`;
            more may come. For a computer game. Default unchanged.'
        mark:
          allOf:
          - $ref: '#/components/schemas/Mark'
          description: Yours, in a computer game. Default unchanged.
        version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The version that you last saw. With it, a resent request never
            acts twice.
      additionalProperties: false
    Review:
      type: object
      properties:
        board:
          type: string
          description: '`X`, `O` or `-` for each square, square 0 first.'
        status:
          $ref: '#/components/schemas/GameStatus'
        winner:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
        moves:
          type: array
          items:
            $ref: '#/components/schemas/ReviewedMove'
      required:
      - board
      - moves
      - status
      - winner
    ReviewedMove:
      type: object
      properties:
        mark:
          $ref: '#/components/schemas/Mark'
        square:
          type: integer
        value_before:
          allOf:
          - $ref: '#/components/schemas/MoveValue'
          description: For the mover, with perfect play.
        value_after:
          allOf:
          - $ref: '#/components/schemas/MoveValue'
          description: For the mover, with perfect play.
        mistake:
          type: boolean
          description: Whether the move made that value worse.
        safe_squares:
          type: array
          items:
            type: integer
          description: The squares that would have kept `value_before`.
        reason:
          type: string
          description: '`win`, `fill_board`, `fork`, `block`, `force_win`, `block_fork`,
            `threat`, `safe`, `lost`, `miss_win`, `miss_fork`, `miss_forced_win`,
            `allow_win`, `allow_fork`, `allow_forced_win`; more may come. What `explanation`
            says, as a code.'
        explanation:
          type: string
          description: One plain sentence.
      required:
      - explanation
      - mark
      - mistake
      - reason
      - safe_squares
      - square
      - value_after
      - value_before
    ReviewedRound:
      type: object
      description: A finished round, with a verdict on each move.
      properties:
        game_id:
          type: string
          format: uuid
        number:
          type: integer
        mode:
          type: string
          description: '`computer`, `local`, `remote`; more may come.'
        difficulty:
          type: string
          nullable: true
          description: '`beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`;
            more may come. Null unless the mode is `computer`.'
        you:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
          description: Your mark. Null in a local game. It means nothing while a search
            waits.
        opponent_player:
          allOf:
          - $ref: '#/components/schemas/OpponentPlayer'
          nullable: true
        board:
          type: string
          description: '`X`, `O` or `-` for each square, square 0 first.'
        squares:
          type: array
          items:
            type: integer
          description: In the order played. In `classic`, join them with commas for
            getReview.
        winner:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
        ending:
          type: string
          description: '`line`, `full_board`, `resignation`, `timeout`; more may come.'
        variant:
          type: string
          description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may
            come.'
        size:
          type: integer
          description: The squares along a side of the board.
        finished_at:
          type: string
          format: date-time
        winning_lines:
          type: array
          items:
            type: array
            items:
              type: integer
          description: Every completed line, as its squares.
        small_boards:
          type: string
          nullable: true
          description: 'In `ultimate`, each small board: `X` or `O` if won, `=` if
            drawn, `-` if open.'
        rating_change:
          type: integer
          nullable: true
          description: Your gain or loss. Null if unrated, or if it was not stored.
        moves:
          type: array
          items:
            $ref: '#/components/schemas/PastMove'
      required:
      - board
      - difficulty
      - ending
      - finished_at
      - game_id
      - mode
      - moves
      - number
      - opponent_player
      - rating_change
      - size
      - small_boards
      - squares
      - variant
      - winner
      - winning_lines
      - you
    Round:
      type: object
      description: A finished round.
      properties:
        game_id:
          type: string
          format: uuid
        number:
          type: integer
        mode:
          type: string
          description: '`computer`, `local`, `remote`; more may come.'
        difficulty:
          type: string
          nullable: true
          description: '`beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`;
            more may come. Null unless the mode is `computer`.'
        you:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
          description: Your mark. Null in a local game. It means nothing while a search
            waits.
        opponent_player:
          allOf:
          - $ref: '#/components/schemas/OpponentPlayer'
          nullable: true
        board:
          type: string
          description: '`X`, `O` or `-` for each square, square 0 first.'
        squares:
          type: array
          items:
            type: integer
          description: In the order played. In `classic`, join them with commas for
            getReview.
        winner:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
        ending:
          type: string
          description: '`line`, `full_board`, `resignation`, `timeout`; more may come.'
        variant:
          type: string
          description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may
            come.'
        size:
          type: integer
          description: The squares along a side of the board.
        finished_at:
          type: string
          format: date-time
        winning_lines:
          type: array
          items:
            type: array
            items:
              type: integer
          description: Every completed line, as its squares.
        small_boards:
          type: string
          nullable: true
          description: 'In `ultimate`, each small board: `X` or `O` if won, `=` if
            drawn, `-` if open.'
        rating_change:
          type: integer
          nullable: true
          description: Your gain or loss. Null if unrated, or if it was not stored.
      required:
      - board
      - difficulty
      - ending
      - finished_at
      - game_id
      - mode
      - number
      - opponent_player
      - rating_change
      - size
      - small_boards
      - squares
      - variant
      - winner
      - winning_lines
      - you
    RoundPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Round'
        next_cursor:
          type: string
          nullable: true
          description: Send it as `cursor`. Null on the last page.
      required:
      - next_cursor
      - results
    Scores:
      type: object
      properties:
        played:
          type: integer
        wins:
          type: integer
        losses:
          type: integer
        draws:
          type: integer
        by_opponent:
          type: array
          items:
            $ref: '#/components/schemas/OpponentScore'
          description: 'Those played since their last reset: weakest first, `human`
            last.'
        by_variant:
          type: array
          items:
            $ref: '#/components/schemas/VariantScore'
          description: The same rounds, for each variant.
      required:
      - by_opponent
      - by_variant
      - draws
      - losses
      - played
      - wins
    Search:
      type: object
      properties:
        variant:
          type: string
          description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may
            come.'
        turn_seconds:
          type: integer
        players:
          type: integer
          description: How many are waiting whom you could play.
      required:
      - players
      - turn_seconds
      - variant
    SearchList:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Search'
          description: The fullest first, and 20 at most.
      required:
      - results
    Token:
      type: object
      properties:
        id:
          type: string
          format: uuid
        created_at:
          type: string
          format: date-time
        current:
          type: boolean
          description: Whether this request was sent with it.
        label:
          type: string
          description: Empty until updateToken sets it.
        push_token:
          type: string
          description: Empty until updateToken sets it.
        language:
          type: string
          description: Empty until updateToken sets it.
      required:
      - created_at
      - current
      - id
      - label
      - language
      - push_token
    TokenList:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Token'
          description: Newest first.
      required:
      - results
    UpdatePlayerRequest:
      type: object
      properties:
        name:
          type: string
          maxLength: 40
      required:
      - name
      additionalProperties: false
    UpdateTokenRequest:
      type: object
      description: A field that is missing or null is left alone, and empty text clears
        one.
      properties:
        label:
          type: string
          description: Such as `Kitchen tablet`.
          maxLength: 40
        push_token:
          type: string
          description: Any text by which your relay can reach the device, such as
            FCM's token or a Web Push subscription. Setting it clears it from any
            other token, of any player.
          maxLength: 2048
        language:
          type: string
          description: A tag such as `fr-CA`, for the words of its notifications.
          maxLength: 64
      additionalProperties: false
    Variant:
      type: object
      properties:
        name:
          type: string
          description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may
            come.'
        description:
          type: string
          description: How it is played, in a line.
        size:
          type: integer
          description: The squares along a side of the board.
        difficulties:
          type: array
          items:
            $ref: '#/components/schemas/VariantDifficulty'
          description: Weakest first.
      required:
      - description
      - difficulties
      - name
      - size
    VariantDifficulty:
      type: object
      properties:
        name:
          type: string
        description:
          type: string
      required:
      - description
      - name
    VariantList:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Variant'
          description: '`classic` first.'
      required:
      - results
    VariantName:
      type: string
      enum:
      - classic
      - five_by_five
      - gomoku
      - ultimate
    VariantScore:
      type: object
      properties:
        played:
          type: integer
        wins:
          type: integer
        losses:
          type: integer
        draws:
          type: integer
        variant:
          type: string
          description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may
            come.'
      required:
      - draws
      - losses
      - played
      - variant
      - wins
    VersionRequest:
      type: object
      properties:
        version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The version that you last saw. With it, a resent request never
            acts twice.
      additionalProperties: false
    WebhookData:
      type: object
      description: A field that does not apply to the type of event is null.
      properties:
        player_id:
          type: string
          format: uuid
          description: The player whom the event is for.
        account_id:
          type: string
          nullable: true
        account_provider:
          type: string
          nullable: true
        game_id:
          type: string
          format: uuid
          nullable: true
        version:
          type: integer
          nullable: true
          description: The game's, at the event.
        variant:
          type: string
          nullable: true
          description: '`classic`, `five_by_five`, `gomoku`, `ultimate`; more may
            come.'
        opponent_name:
          type: string
          nullable: true
          description: Chosen by that player. Empty if they have none or it is hidden,
            and null if they have been erased.
        deadline:
          type: string
          format: date-time
          nullable: true
        outcome:
          type: string
          nullable: true
          description: '`win`, `loss`, `draw`, `aborted`; more may come.'
        ending:
          type: string
          nullable: true
          description: '`line`, `full_board`, `resignation`, `timeout`, `aborted`;
            more may come.'
        rating_change:
          type: integer
          nullable: true
        reason:
          type: string
          nullable: true
          description: '`declined`, `withdrawn`; more may come. Only `game.removed`
            has one.'
        superseded:
          type: boolean
          description: True if the move or the answer that the event asks for is no
            longer awaited.
        devices:
          type: array
          items:
            $ref: '#/components/schemas/WebhookDevice'
          description: The player's tokens that have a `push_token`, as they are now.
      required:
      - account_id
      - account_provider
      - deadline
      - devices
      - ending
      - game_id
      - opponent_name
      - outcome
      - player_id
      - rating_change
      - reason
      - superseded
      - variant
      - version
    WebhookDevice:
      type: object
      properties:
        token_id:
          type: string
          format: uuid
        push_token:
          type: string
        language:
          type: string
          description: A tag such as `fr-CA`. Empty if none was set.
      required:
      - language
      - push_token
      - token_id
    WebhookEvent:
      type: object
      description: The body that the service posts to your webhook receiver.
      properties:
        type:
          type: string
          description: '`challenge.received`, `game.started`, `game.removed`, `turn.started`,
            `turn.expiring`, `rematch.offered`, `rematch.declined`, `round.ended`,
            `player.erased`; more may come.'
        timestamp:
          type: string
          format: date-time
          description: When it happened.
        data:
          $ref: '#/components/schemas/WebhookData'
      required:
      - data
      - timestamp
      - type
  securitySchemes:
    bearerAuth:
      type: http
      scheme: bearer
      description: Paste the token from "Become a guest" alone, without the word "Bearer".
  responses:
    Problem400:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            InvalidRequest:
              $ref: '#/components/examples/InvalidRequest'
            MalformedRequest:
              $ref: '#/components/examples/MalformedRequest'
      description: '`invalid_request`, `malformed_request`'
    Problem413:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            BodyTooLarge:
              $ref: '#/components/examples/BodyTooLarge'
      description: '`body_too_large`'
    Problem415:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            UnsupportedMediaType:
              $ref: '#/components/examples/UnsupportedMediaType'
      description: '`unsupported_media_type`'
    Problem429:
      headers:
        Retry-After:
          schema:
            type: integer
          description: Seconds to wait.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            RateLimited:
              $ref: '#/components/examples/RateLimited'
      description: '`rate_limited`'
    Problem500:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            InternalError:
              $ref: '#/components/examples/InternalError'
      description: '`internal_error`'
    Problem503:
      headers:
        Retry-After:
          schema:
            type: integer
          description: Seconds to wait.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            Unavailable:
              $ref: '#/components/examples/Unavailable'
      description: '`unavailable`'
    Problem401:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            Unauthenticated:
              $ref: '#/components/examples/Unauthenticated'
      description: '`unauthenticated`'
    Problem409:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            AccountInUse:
              $ref: '#/components/examples/AccountInUse'
            AlreadyLinked:
              $ref: '#/components/examples/AlreadyLinked'
      description: '`account_in_use`, `already_linked`'
    Problem422:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            IdempotencyKeyReused:
              $ref: '#/components/examples/IdempotencyKeyReused'
      description: '`idempotency_key_reused`'
    Problem404:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            NotFound:
              $ref: '#/components/examples/NotFound'
      description: '`not_found`'
    Problem403:
      headers:
        Retry-After:
          schema:
            type: integer
          description: Seconds to wait. Only `too_many_aborts` has it.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            Suspended:
              $ref: '#/components/examples/Suspended'
      description: '`suspended`'
  examples:
    InvalidRequest:
      value:
        type: about:blank
        title: Bad Request
        status: 400
        code: invalid_request
        detail: 'name: This name has a word that is not allowed. Choose another.'
        errors:
        - field: name
          code: banned_word
          detail: This name has a word that is not allowed. Choose another.
        game: null
      summary: invalid_request
    MalformedRequest:
      value:
        type: about:blank
        title: Bad Request
        status: 400
        code: malformed_request
        detail: 'The body is JSON, but not an object. Send a JSON object such as {"name":
          "value"}.'
        errors: []
        game: null
      summary: malformed_request
    BodyTooLarge:
      value:
        type: about:blank
        title: Content Too Large
        status: 413
        code: body_too_large
        detail: Send a body of 16384 bytes at most.
        errors: []
        game: null
      summary: body_too_large
    UnsupportedMediaType:
      value:
        type: about:blank
        title: Unsupported Media Type
        status: 415
        code: unsupported_media_type
        detail: 'The body is neither JSON nor a form. Send a JSON object such as {"name":
          "value"}.'
        errors: []
        game: null
      summary: unsupported_media_type
    RateLimited:
      value:
        type: about:blank
        title: Too Many Requests
        status: 429
        code: rate_limited
        detail: The limit is 600 requests for each player in 60 s. Try again in 12
          s.
        errors: []
        game: null
      summary: rate_limited
    InternalError:
      value:
        type: about:blank
        title: Internal Server Error
        status: 500
        code: internal_error
        detail: The server failed. Report request 5b1e0c9a7d3f4862.
        errors: []
        game: null
      summary: internal_error
    Unavailable:
      value:
        type: about:blank
        title: Service Unavailable
        status: 503
        code: unavailable
        detail: The database is not answering. Try again in a moment.
        errors: []
        game: null
      summary: unavailable
    Unauthenticated:
      value:
        type: about:blank
        title: Unauthorized
        status: 401
        code: unauthenticated
        detail: 'Send the header "Authorization: Bearer <token>". POST /api/v1/players
          gives you a token.'
        errors: []
        game: null
      summary: unauthenticated
    AccountInUse:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: account_in_use
        detail: This account has a player already. Sign in to it with POST /tokens.
        errors: []
        game: null
      summary: account_in_use
    AlreadyLinked:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: already_linked
        detail: You have another account, and cannot change it.
        errors: []
        game: null
      summary: already_linked
    IdempotencyKeyReused:
      value:
        type: about:blank
        title: Unprocessable Content
        status: 422
        code: idempotency_key_reused
        detail: This Idempotency-Key was sent with other fields. Use a new key for
          each new request.
        errors: []
        game: null
      summary: idempotency_key_reused
    NotFound:
      value:
        type: about:blank
        title: Not Found
        status: 404
        code: not_found
        detail: You have stored nothing under this key.
        errors: []
        game: null
      summary: not_found
    StaleVersion:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: stale_version
        detail: The entry is at version 1. Read it, merge, and send that version.
        errors: []
        game: null
      summary: stale_version
    LastToken:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: last_token
        detail: This is your only token, and without an account you could never come
          back. Link an account or another device first. To erase yourself, send DELETE
          /api/v1/players/me.
        errors: []
        game: null
      summary: last_token
    Suspended:
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: suspended
        detail: You are suspended from playing strangers.
        errors: []
        game: null
      summary: suspended
    AlreadyChallenged:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: already_challenged
        detail: A challenge between you two is open. It must be answered or withdrawn.
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: remote
          difficulty: null
          you: X
          round: 1
          version: 0
          status: waiting
          message: Waiting for an Opponent
          board: '---------'
          turn: null
          legal_squares: []
          moves: []
          winner: null
          winning_lines: []
          ending: null
          remote:
            invite: 7GQ4-MZ2X-K9TD
            invite_expires_at: '2026-02-01T09:30:00Z'
            opponent_player:
              id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
              name: Guest
            turn_seconds: 86400
            deadline: null
            rematch_offered_by: null
            rated: false
            rating_change: null
            matched: false
            last_change:
              type: created
              by: you
            challenged_by: you
          variant: classic
          size: 3
          small_boards: null
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: already_challenged
    GameHasHistory:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: game_has_history
        detail: A round is in progress. Abort or resign it before you remove the game.
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: remote
          difficulty: null
          you: X
          round: 1
          version: 1
          status: in_progress
          message: Player X's Turn
          board: '---------'
          turn: X
          legal_squares:
          - 0
          - 1
          - 2
          - 3
          - 4
          - 5
          - 6
          - 7
          - 8
          moves: []
          winner: null
          winning_lines: []
          ending: null
          remote:
            invite: null
            invite_expires_at: null
            opponent_player:
              id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
              name: Guest
            turn_seconds: 86400
            deadline: null
            rematch_offered_by: null
            rated: false
            rating_change: null
            matched: false
            last_change:
              type: joined
              by: you
            challenged_by: null
          variant: classic
          size: 3
          small_boards: null
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: game_has_history
    WaitingForOpponent:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: waiting_for_opponent
        detail: Nobody has joined yet. Share the invite.
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: remote
          difficulty: null
          you: X
          round: 1
          version: 0
          status: waiting
          message: Waiting for an Opponent
          board: '---------'
          turn: null
          legal_squares: []
          moves: []
          winner: null
          winning_lines: []
          ending: null
          remote:
            invite: 7GQ4-MZ2X-K9TD
            invite_expires_at: '2026-02-01T09:30:00Z'
            opponent_player: null
            turn_seconds: 86400
            deadline: null
            rematch_offered_by: null
            rated: false
            rating_change: null
            matched: false
            last_change:
              type: created
              by: you
            challenged_by: null
          variant: classic
          size: 3
          small_boards: null
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: waiting_for_opponent
    GameOver:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: game_over
        detail: This round is over. Restart the game to play another.
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: computer
          difficulty: medium
          you: X
          round: 1
          version: 2
          status: won
          message: Player O Wins!
          board: X---O----
          turn: null
          legal_squares: []
          moves:
          - mark: X
            square: 0
            reason: null
          - mark: O
            square: 4
            reason: most_lines
          winner: O
          winning_lines: []
          ending: resignation
          remote: null
          variant: classic
          size: 3
          small_boards: null
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: game_over
    NotYourTurn:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: not_your_turn
        detail: It is X's turn. Wait for their move.
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: remote
          difficulty: null
          you: O
          round: 1
          version: 1
          status: in_progress
          message: Player X's Turn
          board: '---------'
          turn: X
          legal_squares: []
          moves: []
          winner: null
          winning_lines: []
          ending: null
          remote:
            invite: null
            invite_expires_at: null
            opponent_player:
              id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
              name: Guest
            turn_seconds: 86400
            deadline: null
            rematch_offered_by: null
            rated: false
            rating_change: null
            matched: false
            last_change:
              type: joined
              by: you
            challenged_by: null
          variant: classic
          size: 3
          small_boards: null
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: not_your_turn
    SquareTaken:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: square_taken
        detail: 'Square 4 is taken. Choose from: 1, 2, 3, 5, 6, 7, 8.'
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: computer
          difficulty: medium
          you: X
          round: 1
          version: 1
          status: in_progress
          message: Player X's Turn
          board: X---O----
          turn: X
          legal_squares:
          - 1
          - 2
          - 3
          - 5
          - 6
          - 7
          - 8
          moves:
          - mark: X
            square: 0
            reason: null
          - mark: O
            square: 4
            reason: most_lines
          winner: null
          winning_lines: []
          ending: null
          remote: null
          variant: classic
          size: 3
          small_boards: null
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: square_taken
    SquareClosed:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: square_closed
        detail: 'Square 0 is closed. Choose from: 30, 31, 32, 39, 41, 48, 49, 50.'
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: local
          difficulty: null
          you: null
          round: 1
          version: 1
          status: in_progress
          message: Player O's Turn
          board: '----------------------------------------X----------------------------------------'
          turn: O
          legal_squares:
          - 30
          - 31
          - 32
          - 39
          - 41
          - 48
          - 49
          - 50
          moves:
          - mark: X
            square: 40
            reason: null
          winner: null
          winning_lines: []
          ending: null
          remote: null
          variant: ultimate
          size: 9
          small_boards: '---------'
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: square_closed
    RoundInProgress:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: round_in_progress
        detail: Finish or resign this round before a rematch.
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: remote
          difficulty: null
          you: X
          round: 1
          version: 1
          status: in_progress
          message: Player X's Turn
          board: '---------'
          turn: X
          legal_squares:
          - 0
          - 1
          - 2
          - 3
          - 4
          - 5
          - 6
          - 7
          - 8
          moves: []
          winner: null
          winning_lines: []
          ending: null
          remote:
            invite: null
            invite_expires_at: null
            opponent_player:
              id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
              name: Guest
            turn_seconds: 86400
            deadline: null
            rematch_offered_by: null
            rated: false
            rating_change: null
            matched: false
            last_change:
              type: joined
              by: you
            challenged_by: null
          variant: classic
          size: 3
          small_boards: null
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: round_in_progress
    OpponentLeft:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: opponent_left
        detail: Your opponent has left. Create a new game.
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: remote
          difficulty: null
          you: X
          round: 1
          version: 2
          status: drawn
          message: Round Aborted
          board: '---------'
          turn: null
          legal_squares: []
          moves: []
          winner: null
          winning_lines: []
          ending: aborted
          remote:
            invite: null
            invite_expires_at: null
            opponent_player:
              id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
              name: Guest
            turn_seconds: 86400
            deadline: null
            rematch_offered_by: null
            rated: false
            rating_change: null
            matched: false
            last_change:
              type: aborted
              by: you
            challenged_by: null
          variant: classic
          size: 3
          small_boards: null
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: opponent_left
    WrongMode:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: wrong_mode
        detail: You can undo a move in a computer or local game, but not in a remote
          one.
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: remote
          difficulty: null
          you: X
          round: 1
          version: 1
          status: in_progress
          message: Player X's Turn
          board: '---------'
          turn: X
          legal_squares:
          - 0
          - 1
          - 2
          - 3
          - 4
          - 5
          - 6
          - 7
          - 8
          moves: []
          winner: null
          winning_lines: []
          ending: null
          remote:
            invite: null
            invite_expires_at: null
            opponent_player:
              id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
              name: Guest
            turn_seconds: 86400
            deadline: null
            rematch_offered_by: null
            rated: false
            rating_change: null
            matched: false
            last_change:
              type: joined
              by: you
            challenged_by: null
          variant: classic
          size: 3
          small_boards: null
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: wrong_mode
    NothingToUndo:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: nothing_to_undo
        detail: You have not moved in this round. Move first.
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: computer
          difficulty: medium
          you: X
          round: 1
          version: 0
          status: in_progress
          message: Player X's Turn
          board: '---------'
          turn: X
          legal_squares:
          - 0
          - 1
          - 2
          - 3
          - 4
          - 5
          - 6
          - 7
          - 8
          moves: []
          winner: null
          winning_lines: []
          ending: null
          remote: null
          variant: classic
          size: 3
          small_boards: null
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: nothing_to_undo
    TooManyAborts:
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: too_many_aborts
        detail: You have left too many games. You may look again at 2026-01-31T10:12:41Z.
        errors: []
        game: null
      summary: too_many_aborts
    TooManyMatches:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: too_many_matches
        detail: You have 5 searches or first rounds. End one before another.
        errors: []
        game: null
      summary: too_many_matches
    OtherMatch:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: other_match
        detail: Your match with this clock is in classic. End it first, or use another
          clock.
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: remote
          difficulty: null
          you: X
          round: 1
          version: 1
          status: in_progress
          message: Player X's Turn
          board: '---------'
          turn: X
          legal_squares:
          - 0
          - 1
          - 2
          - 3
          - 4
          - 5
          - 6
          - 7
          - 8
          moves: []
          winner: null
          winning_lines: []
          ending: null
          remote:
            invite: null
            invite_expires_at: null
            opponent_player:
              id: 3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45
              name: Guest
            turn_seconds: 30
            deadline: '2026-01-31T09:30:30Z'
            rematch_offered_by: null
            rated: true
            rating_change: null
            matched: true
            last_change:
              type: joined
              by: you
            challenged_by: null
          variant: classic
          size: 3
          small_boards: null
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: other_match
    InviteUsed:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: invite_used
        detail: Somebody has used this invite. Ask for a new one.
        errors: []
        game: null
      summary: invite_used
    OwnInvite:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: own_invite
        detail: This is your own invite. Send it to a friend.
        errors: []
        game:
          id: 6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21
          mode: remote
          difficulty: null
          you: X
          round: 1
          version: 0
          status: waiting
          message: Waiting for an Opponent
          board: '---------'
          turn: null
          legal_squares: []
          moves: []
          winner: null
          winning_lines: []
          ending: null
          remote:
            invite: 7GQ4-MZ2X-K9TD
            invite_expires_at: '2026-02-01T09:30:00Z'
            opponent_player: null
            turn_seconds: 86400
            deadline: null
            rematch_offered_by: null
            rated: false
            rating_change: null
            matched: false
            last_change:
              type: created
              by: you
            challenged_by: null
          variant: classic
          size: 3
          small_boards: null
          created_at: '2026-01-31T09:30:00Z'
          updated_at: '2026-01-31T09:30:00Z'
      summary: own_invite
