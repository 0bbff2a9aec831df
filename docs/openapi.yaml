openapi: 3.0.3
info:
  title: Noughts API
  version: 1.4.0
  description: 'Noughts and crosses over REST. Create a player, store their token,
    and send it with each request as `Authorization: Bearer <token>`. Squares are
    numbered from 0, row by row from the top left.'
paths:
  /api/v1/players:
    post:
      operationId: createPlayer
      description: |-
        Makes a guest, who needs no sign-up. Store the token, and send it with every later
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
      summary: Read your player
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
        Erases your name, data, devices and scores, and the games that you played alone. If you
        are in the middle of a round with somebody, you resign it. Your opponents keep the games
        that they shared with you, and their scores.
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
      description: |-
        You keep your token and your history. On any other device, you can then send an id token
        of this account to createToken, to sign in as this player.
      summary: Link an account from your app's sign-in
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Use a new random key for
          each new request. If you resend a request with its key, the service carries
          it out only once.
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
      description: The values are sorted by key. One page of the default size holds
        all of them.
      summary: List your own data
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: The most results on a page. The default is 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the previous page. Leave it out for the
          first page.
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
        You can store up to 16 values. If you get `stale_version`, read the value again, merge
        your change into it, and try again. Storing the value that is already there changes nothing,
        so it is safe to resend this request.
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
      description: This succeeds even if no value has that key.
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
      description: |-
        The other device sends the code to createToken. A code works once, and lasts 10 minutes.
        A new code replaces your earlier code.
      summary: Get a code for another device
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. The key has no effect here.
          A link code is a secret that the service does not store, so a resend makes
          a new code, which replaces the first.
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
        Exchanges a link code or an id token for a token. If the id token's account has no player
        yet, the service makes one. A player can have 20 tokens. To make room for another, the
        service revokes a token that was never used, or else the token that has gone unused
        longest.
      summary: Sign in on this device
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. If the answer is lost, resend
          the link code with the same key. You get a new token, which replaces the
          lost one. With `id_token`, every request makes a new token.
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
      description: |-
        Sets the label, the push token or the language of one of your devices. Each webhook about
        you lists the devices that have a push token.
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
      description: |-
        The token stops working at once. A guest cannot revoke their last token, because they
        could never come back.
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
      description: The most recently created game comes first.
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
        description: One of `computer`, `local`, `remote`. A later release may add
          more.
      - in: query
        name: variant
        schema:
          type: string
          minLength: 1
        description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
          release may add more.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: The most results on a page. The default is 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the previous page. Leave it out for the
          first page.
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
        X moves first. So if you play O against the computer, the answer already has its first
        move. A field that has no meaning in the chosen mode is refused.
      summary: Start a game
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Use a new random key for
          each new request. If you resend a request with its key, the service carries
          it out only once.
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
        Removes the game for you only, and keeps its finished rounds and your score. If a remote
        round is in progress, abort or resign it first. A game that is still waiting for a player is
        deleted for both players, which is how you withdraw or decline a challenge.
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
      description: In a game against the computer, the answer already has the computer's
        reply.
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
        description: 1 to 255 printable ASCII characters. Use a new random key for
          each new request. If you resend a request with its key, the service carries
          it out only once.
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
        In a computer or local game, the next round begins at once, and an unfinished round is
        dropped without being scored. In a remote game, this offers a rematch or accepts the other
        player's offer. The rematch begins with the marks swapped.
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
        description: 1 to 255 printable ASCII characters. Use a new random key for
          each new request. If you resend a request with its key, the service carries
          it out only once.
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
        Against the computer, this takes back your last move and the computer's reply. If you
        make the same move again, you get the same reply. In a local game, it takes back one
        move.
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
        description: 1 to 255 printable ASCII characters. Use a new random key for
          each new request. If you resend a request with its key, the service carries
          it out only once.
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
      description: You lose the round. You can resign against the computer or in a
        remote game.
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
        description: 1 to 255 printable ASCII characters. Use a new random key for
          each new request. If you resend a request with its key, the service carries
          it out only once.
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
      description: |-
        Either player can abort a round until both players have moved in it. An aborted round is
        not recorded or scored.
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
        description: 1 to 255 printable ASCII characters. Use a new random key for
          each new request. If you resend a request with its key, the service carries
          it out only once.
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
      description: If no rematch is on offer, the game stays as it is.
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
        description: 1 to 255 printable ASCII characters. Use a new random key for
          each new request. If you resend a request with its key, the service carries
          it out only once.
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
      description: |-
        Suggests a move for the player whose turn it is. Hints are for computer and local games,
        in any variant.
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
      description: |-
        Gives one of your finished rounds, with a review of its moves. A game's first round is
        number 1.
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
        Pairs you with a stranger who is waiting for the same `variant` and `turn_seconds`. If
        nobody is, you get a `waiting` game, which is called a search. To keep searching, resend the
        request with its key before `remote.invite_expires_at`.

        You can have up to five matches, each with a different `turn_seconds`. A match is a search,
        or a matched game in its first round. If you already have a match that fits the request, you
        get that game. If your match with this `turn_seconds` is in another variant, you get
        `other_match`.
      summary: Play a stranger
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Use a new random key for
          each new request. If you resend a request with its key, the service carries
          it out only once.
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
              description: The seconds until you may try again. It is sent only with
                `too_many_aborts`.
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
        One player can join with an invite, and that player can safely send it again. To accept a
        challenge, send the challenge's `remote.invite`. Only the challenged player can use that
        invite.
      summary: Join a friend's game
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Use a new random key for
          each new request. If you resend a request with its key, the service carries
          it out only once.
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
        A long poll for one game. Most apps should use getChanges instead.

        It answers as soon as the game's version is higher than `after`. If that has not happened in
        `timeout` seconds, it answers with the unchanged game. If `after` is higher than the game's
        version, as it can be after the server is restored from a backup, it answers in about a
        second.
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
        description: The game's `version` when you last saw it.
        required: true
      - in: query
        name: timeout
        schema:
          type: integer
          maximum: 55
          minimum: 0
          default: 25
        description: The longest time to wait for news, in seconds. Give your HTTP
          client a longer read timeout.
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
        A long poll. Call it in a loop, and send each answer's `cursor` as the next `after`. It
        answers as soon as one of your remote games is created, changed or removed. If nothing
        happens in `timeout` seconds, it answers with two empty lists.

        If `after` is missing or cannot be used, it answers at once with `reset: true`. `games` then
        has up to 100 games that are waiting, in progress or have an offer of a rematch, followed by
        the 20 most recently changed of your other games.
      summary: Follow all your remote games
      parameters:
      - in: query
        name: after
        schema:
          type: string
        description: The `cursor` of the previous answer. Leave it out the first time.
      - in: query
        name: timeout
        schema:
          type: integer
          maximum: 55
          minimum: 0
          default: 25
        description: The longest time to wait for news, in seconds. Give your HTTP
          client a longer read timeout.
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
        Lists the remote games in which it is your turn, or in which you are offered a rematch.
        If you send the inbox's current `version` as `after`, this is a long poll, which answers
        when the list changes. Most apps should use getChanges instead, which costs the server far
        less.
      summary: List the games that wait for you
      parameters:
      - in: query
        name: after
        schema:
          type: string
          maxLength: 64
        description: The `version` of the previous answer.
      - in: query
        name: timeout
        schema:
          type: integer
          maximum: 55
          minimum: 0
          default: 25
        description: The longest time to wait for news, in seconds. Give your HTTP
          client a longer read timeout.
      - in: query
        name: others
        schema:
          type: boolean
          default: false
        description: If true, the answer also lists your other remote games, in `others`.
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
        description: List only the rounds of the game with this id.
      - in: query
        name: variant
        schema:
          type: string
          minLength: 1
        description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
          release may add more.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: The most results on a page. The default is 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the previous page. Leave it out for the
          first page.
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
        The opponent whom you played most recently comes first. Erased players, and players whom
        you block, are left out. To challenge an opponent, send their id to createGame as
        `opponent_id`.
      summary: List the people you have played
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: The most results on a page. The default is 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the previous page. Leave it out for the
          first page.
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
        Lists the kinds of game for which a stranger is waiting now. To play one of those
        strangers, send the entry's `variant` and `turn_seconds` to findMatch.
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
      description: |-
        The score counts your finished rounds against the computer and against other players.
        Local games are not scored.
      summary: Read your score
      parameters:
      - in: query
        name: variant
        schema:
          type: string
          minLength: 1
        description: Count only this variant. By default, all variants are added together.
          One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later release
          may add more.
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
      description: Sets your score to zero. Your games and your list of finished rounds
        stay as they are.
      summary: Reset your score
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Use a new random key for
          each new request. If you resend a request with its key, the service carries
          it out only once.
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
        description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
          release may add more.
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
        description: The most results on a page. The default is 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the previous page. Leave it out for the
          first page.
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
      summary: List the players you have blocked
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: The most results on a page. The default is 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the previous page. Leave it out for the
          first page.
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
        The two of you can no longer be matched, have a rematch or join each other's games. A
        round in progress carries on. You now see their name as empty, so read your games again to
        hide it.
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
      description: This succeeds even if the player was not blocked.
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
      description: The newest report comes first. The list does not say what the moderators
        decided.
      summary: List your reports
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: The most results on a page. The default is 20.
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: The `next_cursor` of the previous page. Leave it out for the
          first page.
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
        If you already have an open report about this player, with the same name and reason, this
        request updates that report. The report keeps its note and its game, unless you send new
        ones.
      summary: Report a player
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: 1 to 255 printable ASCII characters. Use a new random key for
          each new request. If you resend a request with its key, the service carries
          it out only once.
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
      description: |-
        Gives the exact value of a classic board, and of each move on it. If the round is over,
        `turn`, `value` and `hint` are null, and `moves` and `choices` are empty.
      summary: Analyse a board
      parameters:
      - in: path
        name: board
        schema:
          type: string
        description: 'One character for each of the nine squares: `X` or `O` in either
          case, or `-`, `.` or `_` for an empty square.'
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
        description: The moves of a classic round, or of its beginning, as squares
          separated by commas.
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
        Draws a classic difficulty's reply to every move, as one SVG picture. The strategy's move
        is red. Inside each square that the opponent could take next is a smaller board, which
        shows the strategy's reply. If the strategy could choose between squares, the picture shows
        the one with the lowest number.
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
        description: One of `beginner`, `easy`, `medium`, `hard`, `newell_simon`,
          `master`. A later release may add more.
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
      description: |-
        Gives a position in which the player to move can force a win. The service does not store
        attempts, so your app compares each move with `solution`.
      summary: Get the puzzle of a day
      parameters:
      - in: path
        name: variant
        schema:
          type: string
        description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
          release may add more.
        required: true
        examples:
          Classic:
            value: classic
      - in: path
        name: date
        schema:
          type: string
          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}$
        description: The date in the player's own time zone, as YYYY-MM-DD.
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
          description: The blocked player, with the name that they had when you blocked
            them.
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
          description: Send this as `cursor` to get the next page. Null on the last
            page.
      required:
      - next_cursor
      - results
    Changes:
      type: object
      properties:
        cursor:
          type: string
          description: Send this unchanged as `after` in your next request.
        reset:
          type: boolean
          description: If true, replace your whole list of remote games with `games`.
        games:
          type: array
          items:
            $ref: '#/components/schemas/Game'
          description: The games that were created or changed, in their current state.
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
          description: Who plays. The default is `computer`. One of `computer`, `local`,
            `remote`. A later release may add more.
        difficulty:
          type: string
          description: How well the computer plays. The default is `hard`. One of
            `beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`. A later
            release may add more.
        mark:
          allOf:
          - $ref: '#/components/schemas/Mark'
          description: Your mark, in a computer or remote game. The default is `X`.
        seed:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: A number that fixes the computer's random choices, so that
            tests can repeat.
        turn_seconds:
          type: integer
          maximum: 604800
          minimum: 5
          description: The seconds allowed for each move of a remote game. The default
            is a day.
        variant:
          type: string
          description: The variant to play. The default is `classic`. One of `classic`,
            `five_by_five`, `gomoku`, `ultimate`. A later release may add more.
        opponent_id:
          type: string
          format: uuid
          description: To challenge a past opponent, send their id here, with the
            mode `remote`.
      additionalProperties: false
    CreatePlayerRequest:
      type: object
      properties:
        name:
          type: string
          description: The name that opponents see. It is empty by default.
          maxLength: 40
      additionalProperties: false
    CreateTokenRequest:
      type: object
      description: Send either `link_code` or `id_token`.
      properties:
        link_code:
          type: string
          description: The code, in any letter case, with or without dashes and spaces.
            A whole link that contains the code works too.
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
          description: The value, exactly as it was sent.
        version:
          type: integer
          description: Starts at 1, and goes up by one at each change.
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
          description: Send this as `cursor` to get the next page. Null on the last
            page.
      required:
      - next_cursor
      - results
    Difficulty:
      type: object
      properties:
        name:
          type: string
          description: One of `beginner`, `easy`, `medium`, `hard`, `newell_simon`,
            `master`. A later release may add more.
        description:
          type: string
        rules:
          type: array
          items:
            type: string
          description: The computer tries these rules in order, and uses the first
            that offers a square.
        unbeatable:
          type: boolean
        win_rate_as_x:
          type: number
          format: double
          description: The share of rounds that it wins against a random player, from
            0 to 1.
        win_rate_as_o:
          type: number
          format: double
          description: The share of rounds that it wins against a random player, from
            0 to 1.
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
          description: One of `beginner`, `easy`, `medium`, `hard`, `newell_simon`,
            `master`. A later release may add more.
        reason:
          type: string
          description: One of `random`, `win`, `block`, `most_lines`, `safe_most_lines`,
            `fork`, `block_fork`, `centre`, `opposite_corner`, `empty_corner`, `empty_side`,
            `best_odds`, `nearby`, `good_square`, `force_win`, `stop_threats`, `search`,
            `open_lines`, `take_board`, `nearly_best`, `best_square`. A later release
            may add more.
        squares:
          type: array
          items:
            type: integer
          description: The computer would pick one of these squares at random.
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
          description: The difficulties, from the weakest to the strongest.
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
          description: What is wrong with the field, such as `required`, `unknown_field`,
            `too_long`, `banned_word` or `invalid`. Treat a code that you do not know
            as `invalid`.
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
          description: The variant to play. If you leave it out, a match of yours
            in any variant can fit the request, and a new match is `classic`. One
            of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later release may
            add more.
        turn_seconds:
          type: integer
          maximum: 604800
          minimum: 5
          description: The seconds allowed for each move. The default is 30.
        wait_seconds:
          type: integer
          maximum: 604800
          minimum: 5
          description: How long to keep your place after this request. It can be up
            to 60 seconds, or up to the game's `turn_seconds` if that is longer. If
            you leave it out, your place is kept for another 60 seconds, or until
            the time that you asked for earlier, whichever is later.
      additionalProperties: false
    Game:
      type: object
      description: A game as you see it, with everything that you need to draw it.
      properties:
        id:
          type: string
          format: uuid
        mode:
          type: string
          description: One of `computer`, `local`, `remote`. A later release may add
            more.
        difficulty:
          type: string
          nullable: true
          description: How well the computer plays. Null unless the mode is `computer`.
            One of `beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`.
            A later release may add more.
        you:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
          description: Your mark, or null in a local game. While you are waiting for
            a stranger, it can still change, because X and O are assigned at random
            when you are paired.
        round:
          type: integer
          description: Starts at 1, and goes up by one at each new round.
        version:
          type: integer
          description: Starts at 0, and goes up by one at each change.
        status:
          $ref: '#/components/schemas/GameStatus'
        message:
          type: string
          description: A headline in English. Show it, but base your logic on `status`.
        board:
          type: string
          description: 'One character for each square, row by row: `X`, `O`, or `-`
            if it is empty.'
        turn:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
          description: The mark that moves next. Null unless the round is in progress.
        legal_squares:
          type: array
          items:
            type: integer
          description: The squares that you may play now. Empty when it is not your
            turn.
        moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: The moves of this round, in the order that they were played.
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
          description: The lines that won the round. Each line is a list of squares.
        ending:
          type: string
          nullable: true
          description: How the round ended. Null until it has ended. One of `line`,
            `full_board`, `resignation`, `timeout`, `aborted`. A later release may
            add more.
        remote:
          allOf:
          - $ref: '#/components/schemas/Remote'
          nullable: true
          description: Null unless the mode is `remote`.
        variant:
          type: string
          description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
            release may add more.
        size:
          type: integer
          description: The number of squares in each row, and in each column.
        small_boards:
          type: string
          nullable: true
          description: 'In `ultimate`, one character for each small board: `X` or
            `O` if it is won, `=` if it is drawn, or `-` if it is open. Null in the
            other variants.'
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
          description: One of `random`, `win`, `block`, `most_lines`, `safe_most_lines`,
            `fork`, `block_fork`, `centre`, `opposite_corner`, `empty_corner`, `empty_side`,
            `best_odds`, `nearby`, `good_square`, `force_win`, `stop_threats`, `search`,
            `open_lines`, `take_board`, `nearly_best`, `best_square`. A later release
            may add more.
        explanation:
          type: string
          description: The reason for the move, as a sentence in English.
        effect:
          type: string
          description: What the move achieves. To explain hints in your own words,
            write one sentence for each effect. One of `complete_line`, `fill_board`,
            `fork`, `block`, `threat_then_win`, `block_fork`, `threat_stops_fork`,
            `threat`, `safe`, `lost_block`, `lost_threat`, `win_round`, `last_hope`,
            `win_next_move`, `begin_threats`, `prevent_win`, `stop_threats`, `stop_one_threat`,
            `gain_time`, `only_move`, `best_guess`. A later release may add more.
        lines:
          type: array
          items:
            type: array
            items:
              type: integer
          description: The lines that `explanation` mentions, in the same order. Each
            line is a list of squares.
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
          description: Send this as `cursor` to get the next page. Null on the last
            page.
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
      description: A move that keeps the best possible result. If a win can be forced,
        it is the quickest.
      properties:
        square:
          type: integer
        reason:
          type: string
          description: One of `win`, `block`, `fork`, `block_fork`, `centre`, `opposite_corner`,
            `empty_corner`, `empty_side`, `force_win`. A later release may add more.
        explanation:
          type: string
          description: The reason for the move, as a sentence in English.
        effect:
          type: string
          description: What the move achieves. To explain hints in your own words,
            write one sentence for each effect. One of `complete_line`, `fill_board`,
            `fork`, `block`, `threat_then_win`, `block_fork`, `threat_stops_fork`,
            `threat`, `safe`, `lost_block`, `lost_threat`. A later release may add
            more.
        lines:
          type: array
          items:
            type: array
            items:
              type: integer
          description: The lines that `explanation` mentions, in the same order. Each
            line is a list of squares.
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
          description: Text that changes whenever either list does. Send it unchanged
            as `after`.
        games:
          type: array
          items:
            $ref: '#/components/schemas/Game'
          description: Up to 100 games that need you, starting with the soonest deadline.
        others:
          type: array
          items:
            $ref: '#/components/schemas/Game'
          nullable: true
          description: Up to 20 of your other remote games, with finished games last.
            Null unless you send `others=true`.
      required:
      - games
      - others
      - version
    JoinRequest:
      type: object
      properties:
        invite:
          type: string
          description: The code, in any letter case, with or without dashes and spaces.
            A whole link that contains the code works too.
          maxLength: 2000
      required:
      - invite
      additionalProperties: false
    LastChange:
      type: object
      description: What happened to make the game's current `version`.
      properties:
        type:
          type: string
          description: One of `created`, `joined`, `moved`, `resigned`, `aborted`,
            `timed_out`, `rematch_offered`, `rematch_declined`, `rematch_started`,
            `rematch_withdrawn`, `left`, `clock_extended`. A later release may add
            more.
        by:
          type: string
          nullable: true
          description: Who made the change, or null if the service did. One of `you`,
            `opponent`. A later release may add more.
      required:
      - by
      - type
    LeaderboardEntry:
      type: object
      properties:
        rank:
          type: integer
          description: Players with equal ratings share a rank, so ranks can run 1,
            2, 2, 4.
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
          description: Send this as `cursor` to get the next page. Null on the last
            page.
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
          description: Anybody who has this code can sign in as you, so keep it private.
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
          description: The rule by which the computer chose this move. Null for a
            person's move. One of `random`, `win`, `block`, `most_lines`, `safe_most_lines`,
            `fork`, `block_fork`, `centre`, `opposite_corner`, `empty_corner`, `empty_side`,
            `best_odds`, `nearby`, `good_square`, `force_win`, `stop_threats`, `search`,
            `open_lines`, `take_board`, `nearly_best`, `best_square`. A later release
            may add more.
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
          description: The result for the player who makes this move, if both then
            play perfectly.
        moves_to_end:
          type: integer
          description: The number of moves to the end of the round, including this
            move, if the winner wins as quickly as possible and the loser holds out
            as long as possible.
        random_win_rate:
          type: number
          format: double
          description: The chance that the player who makes this move wins, if both
            then play at random.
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
          description: The square to play. Squares are numbered from 0, row by row
            from the top left.
        version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The game's `version` when the player last saw it. If the game
            has changed since, the request is normally refused with `stale_version`.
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
          description: The `sub` of your id token, or null for a guest. Opponents
            never see it.
        account_provider:
          type: string
          nullable: true
          description: The name of your sign-in provider, in lower case. Null for
            a guest, or if the provider has no name.
        token:
          type: string
          description: Store this token, because the service never shows it again.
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
          description: That player wrote this name, so show it as text and never as
            HTML. It is empty if they have no name, if they are suspended, or if you
            have blocked them.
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
          description: One of `beginner`, `easy`, `medium`, `hard`, `newell_simon`,
            `master`, `human`. A later release may add more.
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
          description: In `ultimate`, the state of the small boards after this move.
        next_board:
          type: integer
          nullable: true
          description: In `ultimate`, the small board in which the reply must be played,
            from 0 to 8. Null if the choice is free.
        mistake:
          type: boolean
          description: True if the service has proved that this move was a mistake.
        reason:
          type: string
          nullable: true
          description: The verdict on the move. Null if the service could prove nothing
            about it. One of `win`, `fill_board`, `fork`, `block`, `force_win`, `block_fork`,
            `threat`, `safe`, `lost`, `miss_win`, `miss_fork`, `miss_forced_win`,
            `allow_win`, `allow_fork`, `allow_forced_win`. A later release may add
            more.
        explanation:
          type: string
          nullable: true
          description: The verdict, as a sentence in English.
        better_square:
          type: integer
          nullable: true
          description: If the move was a mistake, a square that would have avoided
            it.
        turning_point:
          type: boolean
          description: True if this move decided the round, so open a review here.
            Every round that was won with a line has such a move.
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
          description: Send this as `cursor` to get the next page. Null on the last
            page.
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
          description: The `sub` of your id token, or null for a guest. Opponents
            never see it.
        account_provider:
          type: string
          nullable: true
          description: The name of your sign-in provider, in lower case. Null for
            a guest, or if the provider has no name.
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
          description: 'One character for each square, row by row: `X`, `O`, or `-`
            if it is empty.'
        canonical:
          type: string
          description: Of the board's 8 rotations and reflections, the one that comes
            first in ASCII order.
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
          description: The lines that won the round. Each line is a list of squares.
        value:
          allOf:
          - $ref: '#/components/schemas/MoveValue'
          nullable: true
          description: The result for the player to move, if both play perfectly.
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
      description: |-
        An error, as an RFC 9457 problem document. The request has changed nothing, except that it
        may have been carried out if the status is 503.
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
          description: The kind of error, for your code to act on. Each operation
            lists its codes.
        detail:
          type: string
          description: A sentence for developers, which says what was wrong and what
            would work.
        errors:
          type: array
          items:
            $ref: '#/components/schemas/FieldError'
          description: The fields at fault, if any.
        game:
          allOf:
          - $ref: '#/components/schemas/Game'
          nullable: true
          description: If the error is a 409 about one of your games, the current
            state of that game.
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
          description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
            release may add more.
        date:
          type: string
          format: date
        size:
          type: integer
          description: The number of squares in each row, and in each column.
        squares:
          type: array
          items:
            type: integer
          description: The moves that lead to the position.
        board:
          type: string
          description: 'One character for each square, row by row: `X`, `O`, or `-`
            if it is empty.'
        small_boards:
          type: string
          nullable: true
          description: 'In `ultimate`, one character for each small board: `X` or
            `O` if it is won, `=` if it is drawn, or `-` if it is open. Null in the
            other variants.'
        turn:
          allOf:
          - $ref: '#/components/schemas/Mark'
          description: The mark of the player who solves the puzzle.
        legal_squares:
          type: array
          items:
            type: integer
          description: The squares that the player may play first.
        moves_to_win:
          type: integer
          description: How many moves the player needs, including the winning move.
            It is 2 or 3.
        solution:
          type: array
          items:
            $ref: '#/components/schemas/PuzzleMove'
          description: The moves of both sides, up to the win. At each of the player's
            turns, no other move wins in the moves that remain.
        winning_lines:
          type: array
          items:
            type: array
            items:
              type: integer
          description: The lines that won the round. Each line is a list of squares.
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
          description: 'One character for each square, row by row: `X`, `O`, or `-`
            if it is empty.'
        small_boards:
          type: string
          nullable: true
          description: 'In `ultimate`, one character for each small board: `X` or
            `O` if it is won, `=` if it is drawn, or `-` if it is open. Null in the
            other variants.'
        legal_squares:
          type: array
          items:
            type: integer
          description: The squares that may be played next. Empty after the last move.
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
          description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
            release may add more.
        rating:
          type: integer
        played:
          type: integer
          description: The number of rated rounds that you have played.
        rank:
          type: integer
          nullable: true
          description: Your place on the leaderboard. Null until you have played rated
            rounds against 5 different opponents.
        opponents_needed:
          type: integer
          description: How many more different opponents you must play to get a rank.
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
          description: Your rating in each variant in which you have played a rated
            round.
      required:
      - results
    Remote:
      type: object
      description: The parts of a game that only a game between two players has.
      properties:
        invite:
          type: string
          nullable: true
          description: The code with which the other player joins. Null once they
            have joined, and in a search for a stranger.
        invite_expires_at:
          type: string
          format: date-time
          nullable: true
          description: When this game will be deleted if nobody has joined it. Null
            once somebody has.
        opponent_player:
          allOf:
          - $ref: '#/components/schemas/OpponentPlayer'
          nullable: true
          description: Null if nobody has joined or been challenged, or if the opponent
            was erased.
        turn_seconds:
          type: integer
          description: The seconds allowed for each move.
        deadline:
          type: string
          format: date-time
          nullable: true
          description: When the player to move runs out of time. Null while no clock
            is running.
        rematch_offered_by:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
          description: The mark of the player who offers a rematch, or null if nobody
            does.
        rated:
          type: boolean
          description: True if this round changes ratings. Only the first round against
            a stranger does.
        rating_change:
          type: integer
          nullable: true
          description: The rating points that you gained or lost. Null until a rated
            round has a result.
        matched:
          type: boolean
          description: True if findMatch made this game. It stays true in rematches.
        last_change:
          allOf:
          - $ref: '#/components/schemas/LastChange'
          nullable: true
          description: What happened last, or null if that is not known.
        challenged_by:
          type: string
          nullable: true
          description: Who sent the challenge. Null unless the game is an unanswered
            challenge. One of `you`, `opponent`. A later release may add more.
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
          description: Who removed the game, or null if the service did. One of `you`,
            `opponent`. A later release may add more.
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
          description: One of `name`, `cheating`, `stalling`, `other`. A later release
            may add more.
        note:
          type: string
        game_id:
          type: string
          format: uuid
          nullable: true
          description: The game that the report names, which may have been deleted
            since.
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
          description: Send this as `cursor` to get the next page. Null on the last
            page.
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
          description: One of `name`, `cheating`, `stalling`, `other`. A later release
            may add more.
        note:
          type: string
          description: A note for the moderators. It is empty by default.
          maxLength: 500
        game_id:
          type: string
          format: uuid
          description: A game between you and that player. The moderators will see
            its moves.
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
          description: Reset only the score against this opponent. One of `beginner`,
            `easy`, `medium`, `hard`, `newell_simon`, `master`, `human`. A later release
            may add more.
        variant:
          type: string
          description: Reset only the score in this variant. One of `classic`, `five_by_five`,
            `gomoku`, `ultimate`. A later release may add more.
      additionalProperties: false
    RestartRequest:
      type: object
      properties:
        difficulty:
          type: string
          description: A new difficulty for a computer game. By default it stays the
            same. One of `beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`.
            A later release may add more.
        mark:
          allOf:
          - $ref: '#/components/schemas/Mark'
          description: Your new mark in a computer game. By default it stays the same.
        version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The game's `version` when the player last saw it. If the game
            has changed since, the request is normally refused with `stale_version`.
      additionalProperties: false
    Review:
      type: object
      properties:
        board:
          type: string
          description: 'One character for each square, row by row: `X`, `O`, or `-`
            if it is empty.'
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
          description: The best result that the player could force before this move.
        value_after:
          allOf:
          - $ref: '#/components/schemas/MoveValue'
          description: The best result that the player can force after this move.
        mistake:
          type: boolean
          description: True if `value_after` is worse than `value_before`.
        safe_squares:
          type: array
          items:
            type: integer
          description: The squares that would have kept `value_before`.
        reason:
          type: string
          description: The verdict on the move, as a code. One of `win`, `fill_board`,
            `fork`, `block`, `force_win`, `block_fork`, `threat`, `safe`, `lost`,
            `miss_win`, `miss_fork`, `miss_forced_win`, `allow_win`, `allow_fork`,
            `allow_forced_win`. A later release may add more.
        explanation:
          type: string
          description: The verdict, as a sentence in English.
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
      description: A finished round, with a review of its moves.
      properties:
        game_id:
          type: string
          format: uuid
        number:
          type: integer
        mode:
          type: string
          description: One of `computer`, `local`, `remote`. A later release may add
            more.
        difficulty:
          type: string
          nullable: true
          description: How well the computer plays. Null unless the mode is `computer`.
            One of `beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`.
            A later release may add more.
        you:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
          description: Your mark, or null in a local game. While you are waiting for
            a stranger, it can still change, because X and O are assigned at random
            when you are paired.
        opponent_player:
          allOf:
          - $ref: '#/components/schemas/OpponentPlayer'
          nullable: true
        board:
          type: string
          description: 'One character for each square, row by row: `X`, `O`, or `-`
            if it is empty.'
        squares:
          type: array
          items:
            type: integer
          description: The squares that were played, in order. In `classic`, you can
            join them with commas and send them to getReview.
        winner:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
        ending:
          type: string
          description: One of `line`, `full_board`, `resignation`, `timeout`. A later
            release may add more.
        variant:
          type: string
          description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
            release may add more.
        size:
          type: integer
          description: The number of squares in each row, and in each column.
        finished_at:
          type: string
          format: date-time
        winning_lines:
          type: array
          items:
            type: array
            items:
              type: integer
          description: The lines that won the round. Each line is a list of squares.
        small_boards:
          type: string
          nullable: true
          description: 'In `ultimate`, one character for each small board: `X` or
            `O` if it is won, `=` if it is drawn, or `-` if it is open. Null in the
            other variants.'
        rating_change:
          type: integer
          nullable: true
          description: The rating points that you gained or lost. Null if the round
            was not rated. It is also null in some rounds from before release 1.2.0.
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
          description: One of `computer`, `local`, `remote`. A later release may add
            more.
        difficulty:
          type: string
          nullable: true
          description: How well the computer plays. Null unless the mode is `computer`.
            One of `beginner`, `easy`, `medium`, `hard`, `newell_simon`, `master`.
            A later release may add more.
        you:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
          description: Your mark, or null in a local game. While you are waiting for
            a stranger, it can still change, because X and O are assigned at random
            when you are paired.
        opponent_player:
          allOf:
          - $ref: '#/components/schemas/OpponentPlayer'
          nullable: true
        board:
          type: string
          description: 'One character for each square, row by row: `X`, `O`, or `-`
            if it is empty.'
        squares:
          type: array
          items:
            type: integer
          description: The squares that were played, in order. In `classic`, you can
            join them with commas and send them to getReview.
        winner:
          allOf:
          - $ref: '#/components/schemas/Mark'
          nullable: true
        ending:
          type: string
          description: One of `line`, `full_board`, `resignation`, `timeout`. A later
            release may add more.
        variant:
          type: string
          description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
            release may add more.
        size:
          type: integer
          description: The number of squares in each row, and in each column.
        finished_at:
          type: string
          format: date-time
        winning_lines:
          type: array
          items:
            type: array
            items:
              type: integer
          description: The lines that won the round. Each line is a list of squares.
        small_boards:
          type: string
          nullable: true
          description: 'In `ultimate`, one character for each small board: `X` or
            `O` if it is won, `=` if it is drawn, or `-` if it is open. Null in the
            other variants.'
        rating_change:
          type: integer
          nullable: true
          description: The rating points that you gained or lost. Null if the round
            was not rated. It is also null in some rounds from before release 1.2.0.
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
          description: Send this as `cursor` to get the next page. Null on the last
            page.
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
          description: Your score against each opponent that has one. The difficulties
            come first, from the weakest, and `human` comes last.
        by_variant:
          type: array
          items:
            $ref: '#/components/schemas/VariantScore'
          description: Your score in each variant.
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
          description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
            release may add more.
        turn_seconds:
          type: integer
        players:
          type: integer
          description: How many people are waiting for this game and could be paired
            with you.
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
          description: Up to 20 kinds of game, starting with the one that most people
            are waiting for.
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
          description: True if this request was sent with this token.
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
          description: One token for each of your devices, starting with the newest.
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
      description: A field that is missing or null stays as it was. To clear a field,
        send empty text.
      properties:
        label:
          type: string
          description: A name for the device, such as `Kitchen tablet`.
          maxLength: 40
        push_token:
          type: string
          description: The device's address at your push service, such as FCM's token
            or a Web Push subscription. If another device of any player has the same
            push token, that device loses it.
          maxLength: 2048
        language:
          type: string
          description: The language for this device's notifications, as a tag such
            as `fr-CA`.
          maxLength: 64
      additionalProperties: false
    Variant:
      type: object
      properties:
        name:
          type: string
          description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
            release may add more.
        description:
          type: string
          description: The rules of the variant, in one line of English.
        size:
          type: integer
          description: The number of squares in each row, and in each column.
        difficulties:
          type: array
          items:
            $ref: '#/components/schemas/VariantDifficulty'
          description: The difficulties, from the weakest to the strongest.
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
          description: All the variants, starting with `classic`.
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
          description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
            release may add more.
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
          description: The game's `version` when the player last saw it. If the game
            has changed since, the request is normally refused with `stale_version`.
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
          description: The game's version at the time of the event.
        variant:
          type: string
          nullable: true
          description: One of `classic`, `five_by_five`, `gomoku`, `ultimate`. A later
            release may add more.
        opponent_name:
          type: string
          nullable: true
          description: The name that the opponent wrote. It is empty if they have
            no name or it is hidden, and null if they have been erased.
        deadline:
          type: string
          format: date-time
          nullable: true
        outcome:
          type: string
          nullable: true
          description: One of `win`, `loss`, `draw`, `aborted`. A later release may
            add more.
        ending:
          type: string
          nullable: true
          description: One of `line`, `full_board`, `resignation`, `timeout`, `aborted`.
            A later release may add more.
        rating_change:
          type: integer
          nullable: true
        reason:
          type: string
          nullable: true
          description: Why the challenge was removed. Null unless the event is `game.removed`.
            One of `declined`, `withdrawn`. A later release may add more.
        superseded:
          type: boolean
          description: True if the event has come too late to matter, as when the
            player has already moved. Do not notify the player then.
        devices:
          type: array
          items:
            $ref: '#/components/schemas/WebhookDevice'
          description: The player's devices that have a push token at the time of
            sending.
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
          description: One of `challenge.received`, `game.started`, `game.removed`,
            `turn.started`, `turn.expiring`, `rematch.offered`, `rematch.declined`,
            `round.ended`, `player.erased`. A later release may add more.
        timestamp:
          type: string
          format: date-time
          description: When the event happened.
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
          description: The seconds until you may try again.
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
          description: The seconds until you may try again.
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
          description: The seconds until you may try again. It is sent only with `too_many_aborts`.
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
