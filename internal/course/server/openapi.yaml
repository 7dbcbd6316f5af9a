openapi: 3.1.0
info:
  title: recount
  version: "1"
  description: >-
    Courses, their teams, and reports on who did what. A request's body may be up to 10 MiB.
    Later releases may add members to any answer.
security: [{token: []}]
paths:
  /api/v1/openapi.json:
    get:
      operationId: getDescription
      summary: This description
      responses:
        "200": {description: An OpenAPI document, content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses:
    get:
      operationId: listCourses
      summary: List the courses, the newest first
      responses:
        "200":
          description: The courses
          content:
            application/json:
              schema: {type: object, required: [courses], properties: {courses: {type: array, items: {$ref: "#/components/schemas/Course"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: createCourse
      summary: Create a course. Needs the instructor's token
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/CourseSettings", required: [name], unevaluatedProperties: false}}}
      responses:
        "201": {$ref: "#/components/responses/Course"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}:
    parameters: [{$ref: "#/components/parameters/course"}]
    get:
      operationId: getCourse
      summary: Read a course
      responses:
        "200": {$ref: "#/components/responses/Course"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      operationId: updateCourse
      summary: Change the settings that the body names
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/CourseSettings", unevaluatedProperties: false}}}
      responses:
        "200": {$ref: "#/components/responses/Course"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: deleteCourse
      summary: Delete a course with its teams, roster, reports, answers, cached results and the clones that no other course uses. Needs the instructor's token
      responses:
        "204": {description: Deleted}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/webhook-secret:
    parameters: [{$ref: "#/components/parameters/course"}]
    post:
      operationId: renewWebhookSecret
      summary: Replace the webhook's secret
      responses:
        "200": {$ref: "#/components/responses/Course"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/roster:
    parameters: [{$ref: "#/components/parameters/course"}]
    put:
      operationId: setRoster
      summary: Add or replace the roster
      requestBody: {$ref: "#/components/requestBodies/Table"}
      responses:
        "200":
          description: The number of rows, and what was read
          content: {application/json: {schema: {type: object, required: [rows, note], properties: {rows: {type: integer}, note: {$ref: "#/components/schemas/Note"}}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: deleteRoster
      summary: Remove the roster
      responses:
        "204": {description: Removed}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/sprints:
    parameters: [{$ref: "#/components/parameters/course"}]
    get:
      operationId: listSprints
      summary: List the sprints by date, each with the tally of its answers
      responses:
        "200": {$ref: "#/components/responses/Sprints"}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: setSprints
      summary: Replace the sprints with those of a list. To give them as JSON, change the course's settings
      requestBody: {$ref: "#/components/requestBodies/Table"}
      responses:
        "200": {$ref: "#/components/responses/Sprints"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: deleteSprints
      summary: Remove all sprints. Their answers and earlier reports stay
      responses:
        "204": {description: Removed}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/teams:
    parameters: [{$ref: "#/components/parameters/course"}]
    get:
      operationId: listTeams
      summary: List the teams by name
      responses:
        "200": {$ref: "#/components/responses/Teams"}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: addTeam
      summary: Add a team; a name that is taken is status 409
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/TeamSettings", required: [name, repos], unevaluatedProperties: false}}}
      responses:
        "201": {$ref: "#/components/responses/Team"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/import:
    parameters: [{$ref: "#/components/parameters/course"}]
    post:
      operationId: importTeams
      summary: Add or update all the teams of a list, or none
      requestBody: {$ref: "#/components/requestBodies/Table"}
      responses:
        "200":
          description: The list's teams, and what was read
          content:
            application/json:
              schema: {type: object, required: [teams, note], properties: {teams: {type: array, items: {$ref: "#/components/schemas/Team"}}, note: {$ref: "#/components/schemas/Note"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/teams/{team}:
    parameters: [{$ref: "#/components/parameters/course"}, {$ref: "#/components/parameters/team"}]
    get:
      operationId: getTeam
      summary: Read a team
      responses:
        "200": {$ref: "#/components/responses/Team"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      operationId: updateTeam
      summary: Change the settings that the body names
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/TeamSettings", unevaluatedProperties: false}}}
      responses:
        "200": {$ref: "#/components/responses/Team"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: deleteTeam
      summary: Remove a team; its earlier reports and its answers stay
      responses:
        "204": {description: Removed}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/teams/{team}/link:
    parameters: [{$ref: "#/components/parameters/course"}, {$ref: "#/components/parameters/team"}]
    post:
      operationId: renewLink
      summary: Give the team a new link, ending the old one
      responses:
        "200": {$ref: "#/components/responses/Team"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: revokeLink
      summary: Revoke the team's link
      responses:
        "204": {description: Revoked}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/teams/{team}/merges:
    parameters: [{$ref: "#/components/parameters/course"}, {$ref: "#/components/parameters/team"}]
    get:
      operationId: listMerges
      summary: List the team's merged identities
      responses:
        "200":
          description: The merges, the oldest first
          content:
            application/json:
              schema: {type: object, required: [merges], properties: {merges: {type: array, items: {$ref: "#/components/schemas/Merge"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: mergeIdentities
      summary: Count one person of the team's latest report as another, and queue a run
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [person, into], additionalProperties: false, properties: {person: {type: string}, into: {type: string}}}
      responses:
        "201": {description: The merge, content: {application/json: {schema: {$ref: "#/components/schemas/Merge"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/teams/{team}/merges/{merge}:
    parameters:
      - $ref: "#/components/parameters/course"
      - $ref: "#/components/parameters/team"
      - {name: merge, in: path, required: true, schema: {type: string}}
    delete:
      operationId: undoMerge
      summary: Undo a merge, and queue a run
      responses:
        "204": {description: Undone}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/runs:
    parameters: [{$ref: "#/components/parameters/course"}]
    get:
      operationId: listRuns
      summary: List up to 100 runs, the newest first
      parameters: [{name: before, in: query, description: Only runs with a lower number, schema: {type: integer}}]
      responses:
        "200":
          description: The runs
          content:
            application/json:
              schema: {type: object, required: [runs], properties: {runs: {type: array, items: {$ref: "#/components/schemas/Run"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: startRun
      summary: Queue a run, or join the one that is queued
      responses:
        "202": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/runs/{run}:
    parameters: [{$ref: "#/components/parameters/course"}, {$ref: "#/components/parameters/run"}]
    get:
      operationId: getRun
      summary: Read a run's state
      responses:
        "200": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/runs/{run}/stop:
    parameters: [{$ref: "#/components/parameters/course"}, {$ref: "#/components/parameters/run"}]
    post:
      operationId: stopRun
      summary: Stop a run, and keep what it has counted. One that has ended is left as it is
      responses:
        "200": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/runs/{run}/files/{file}:
    parameters:
      - $ref: "#/components/parameters/course"
      - $ref: "#/components/parameters/run"
      - name: file
        in: path
        required: true
        description: report.json, report.md, index.html, people.csv, contribution.csv, functionality.csv, teams/NAME.html, or report.zip for all
        schema: {type: string}
    get:
      operationId: getFile
      summary: Download a file of a run that is done
      responses:
        "200": {description: The file as recount contrib --output-dir writes it, content: {"*/*": {}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/answers:
    parameters: [{$ref: "#/components/parameters/course"}]
    get:
      operationId: listAnswers
      summary: List the students' answers, the newest first, with their tally
      responses:
        "200":
          description: The answers
          content:
            application/json:
              schema:
                type: object
                required: [tally, answers]
                properties:
                  tally: {$ref: "#/components/schemas/Tally"}
                  answers: {type: array, items: {$ref: "#/components/schemas/Answer"}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/teams/{team}/students:
    parameters:
      - $ref: "#/components/parameters/course"
      - $ref: "#/components/parameters/team"
    get:
      operationId: listStudents
      summary: List the people of the team's latest report with their own links, which are made when first listed
      responses:
        "200":
          description: The students by name
          content: {application/json: {schema: {type: object, required: [students], properties: {students: {type: array, items: {$ref: "#/components/schemas/Student"}}}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/teams/{team}/students/{student}/link:
    parameters:
      - $ref: "#/components/parameters/course"
      - $ref: "#/components/parameters/team"
      - {name: student, in: path, required: true, schema: {type: string}}
    post:
      operationId: renewStudentLink
      summary: Give the student a new link, ending the old one
      responses:
        "200":
          description: The student
          content: {application/json: {schema: {$ref: "#/components/schemas/Student"}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: revokeStudentLink
      summary: Revoke the student's link
      responses:
        "204": {description: Revoked}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/teams/{team}/corrections:
    parameters:
      - $ref: "#/components/parameters/course"
      - $ref: "#/components/parameters/team"
    get:
      operationId: listCorrections
      summary: List the team's corrections
      responses:
        "200":
          description: The corrections from the oldest
          content: {application/json: {schema: {type: object, required: [corrections], properties: {corrections: {type: array, items: {$ref: "#/components/schemas/Correction"}}}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: correct
      summary: Decide who gets the credit for a commit or path, and queue a run. One that would move no line is status 400
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Decision"}}}
      responses:
        "201":
          description: The correction
          content: {application/json: {schema: {$ref: "#/components/schemas/Correction"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/teams/{team}/corrections/{correction}:
    parameters:
      - $ref: "#/components/parameters/course"
      - $ref: "#/components/parameters/team"
      - {name: correction, in: path, required: true, schema: {type: string}}
    delete:
      operationId: undoCorrection
      summary: Undo a correction, open the answer that it settled again, and queue a run
      responses:
        "204": {description: Undone}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/teams/{team}/answers/{answer}:
    parameters:
      - $ref: "#/components/parameters/course"
      - $ref: "#/components/parameters/team"
      - {name: answer, in: path, required: true, schema: {type: integer}}
    get:
      operationId: getAnswer
      summary: Read an answer with what the team's latest report says of its commit or file
      responses:
        "200":
          description: The answer and its evidence
          content: {application/json: {schema: {$ref: "#/components/schemas/Objection"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/courses/{course}/teams/{team}/answers/{answer}/reply:
    parameters:
      - $ref: "#/components/parameters/course"
      - $ref: "#/components/parameters/team"
      - {name: answer, in: path, required: true, schema: {type: integer}}
    put:
      operationId: reply
      summary: Add or replace the reply that the student sees
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [reply], additionalProperties: false, properties: {reply: {type: string, maxLength: 4000}}}}}
      responses:
        "200":
          description: The answer
          content: {application/json: {schema: {$ref: "#/components/schemas/Answer"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/student/answers:
    get:
      operationId: listOwnAnswers
      summary: List the answers that a student's link has sent, with their replies
      security: [{student: []}]
      responses:
        "200":
          description: The answers from the newest
          content: {application/json: {schema: {type: object, required: [answers], properties: {answers: {type: array, items: {$ref: "#/components/schemas/OwnAnswer"}}}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: sendOwnAnswer
      summary: Answer as the student whose link it is
      security: [{student: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SentAnswer"}}}
      responses:
        "201":
          description: The answer
          content: {application/json: {schema: {$ref: "#/components/schemas/OwnAnswer"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/staff:
    get:
      operationId: listStaff
      summary: List the staff tokens. Needs the instructor's token
      responses:
        "200":
          description: The staff by name
          content: {application/json: {schema: {type: object, required: [staff], properties: {staff: {type: array, items: {$ref: "#/components/schemas/Staff"}}}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: addStaff
      summary: Make a token for some courses. Needs the instructor's token
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/StaffSettings", required: [name, courses], unevaluatedProperties: false}}}
      responses:
        "201":
          description: The holder with the token that is shown only here
          content: {application/json: {schema: {$ref: "#/components/schemas/Staff", required: [token], properties: {token: {type: string}}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/staff/{staff}:
    parameters:
      - {name: staff, in: path, required: true, schema: {type: string}}
    patch:
      operationId: updateStaff
      summary: Change a token's name or courses. Needs the instructor's token
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/StaffSettings", unevaluatedProperties: false}}}
      responses:
        "200":
          description: The holder
          content: {application/json: {schema: {$ref: "#/components/schemas/Staff"}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: revokeStaff
      summary: Revoke a token and its sessions. Needs the instructor's token
      responses:
        "204": {description: Revoked}
        default: {$ref: "#/components/responses/Error"}
  /hooks/{course}:
    parameters: [{$ref: "#/components/parameters/course"}]
    post:
      operationId: receivePush
      summary: Take a GitHub or GitLab push event of up to 25 MiB
      security: [{github: []}, {gitlab: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object}}, application/x-www-form-urlencoded: {schema: {type: object}}}
      responses:
        "200":
          description: Not a push, or not to a repository of the course
          content: {application/json: {schema: {type: object, required: [ignored], properties: {ignored: {type: string}}}}}
        "202":
          description: The run that will take the push in
          content: {application/json: {schema: {type: object, required: [run], properties: {run: {type: integer}}}}}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "The instructor's token, or a staff token. To that, any course but its own is status 404"}
    student: {type: http, scheme: bearer, description: The last part of a student's own link}
    github: {type: apiKey, in: header, name: X-Hub-Signature-256, description: The body's HMAC under the course's webhook secret}
    gitlab: {type: apiKey, in: header, name: X-Gitlab-Token, description: The course's webhook secret}
  parameters:
    course: {name: course, in: path, required: true, schema: {type: string}}
    team: {name: team, in: path, required: true, schema: {type: string}}
    run: {name: run, in: path, required: true, description: "A run's number, or latest for the newest that is done", schema: {type: string}}
  requestBodies:
    Table:
      required: true
      description: A CSV or xlsx file as it was saved
      content: {text/csv: {schema: {type: string}}, application/octet-stream: {}}
  responses:
    Course: {description: The course, content: {application/json: {schema: {$ref: "#/components/schemas/Course"}}}}
    Team: {description: The team, content: {application/json: {schema: {$ref: "#/components/schemas/Team"}}}}
    Teams:
      description: The teams
      content:
        application/json:
          schema: {type: object, required: [teams], properties: {teams: {type: array, items: {$ref: "#/components/schemas/Team"}}}}
    Sprints:
      description: The sprints and, after an upload, what was read
      content:
        application/json:
          schema:
            type: object
            required: [sprints]
            properties:
              sprints: {type: array, items: {$ref: "#/components/schemas/Sprint", required: [tally], properties: {tally: {$ref: "#/components/schemas/Tally"}}}}
              note: {$ref: "#/components/schemas/Note"}
    Run: {description: The run, content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
    Error:
      description: "Why the request was refused: 400, 401, 403, 404, 405, 409, 413, 429 or 503"
      content: {application/json: {schema: {type: object, required: [error], properties: {error: {type: string}}}}}
  schemas:
    Strings: {type: array, items: {type: string}}
    CourseSettings:
      type: object
      description: All but name and refresh_hours are the flags of recount contrib by the same names, with texts in place of files.
      properties:
        name: {type: string, minLength: 1, maxLength: 200}
        project: {type: string, description: Up to 256 KiB}
        sprint: {type: string, description: Up to 256 KiB}
        template: {type: string, description: Up to 256 KiB}
        since: {type: string, description: "YYYY-MM-DD, or empty"}
        until: {type: string, description: "YYYY-MM-DD, or empty"}
        timezone: {type: string, description: "An IANA name or an offset. If empty, each commit is dated in its own zone"}
        language: {type: string}
        roles: {enum: ["", "on", seniority]}
        starter: {$ref: "#/components/schemas/Strings"}
        include: {$ref: "#/components/schemas/Strings"}
        exclude: {$ref: "#/components/schemas/Strings"}
        weekly: {type: boolean}
        sprints: {type: array, maxItems: 60, items: {$ref: "#/components/schemas/Sprint"}}
        refresh_hours: {type: integer, minimum: 0, maximum: 744, default: 24, description: Hours between scheduled runs; 0 is never}
    Course:
      $ref: "#/components/schemas/CourseSettings"
      required: [id, name, webhook_secret, created_at]
      properties:
        id: {type: string}
        webhook_secret: {type: string}
        created_at: {type: string, format: date-time}
    Sprint:
      type: object
      required: [name]
      properties:
        name: {type: string, minLength: 1, maxLength: 80}
        since: {type: string, description: "YYYY-MM-DD. If empty, the day after the sprint before it, or no limit"}
        until: {type: string, description: "YYYY-MM-DD. If empty, the day before the next sprint, or no limit"}
        text: {type: string, maxLength: 20000, description: Shown to students and given to the model}
    TeamSettings:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 200}
        repos: {type: array, maxItems: 50, items: {type: string}, description: "https or ssh addresses on allowed hosts, or paths under an allowed folder"}
        branch: {type: string, description: Empty for each repository's default branch}
        since: {type: string, description: "YYYY-MM-DD, or empty for the course's"}
        until: {type: string, description: "YYYY-MM-DD, or empty for the course's"}
        exclude: {$ref: "#/components/schemas/Strings"}
    Team:
      $ref: "#/components/schemas/TeamSettings"
      required: [id, name, repos, link]
      properties:
        id: {type: string}
        link: {type: string, description: The address of the team's own pages; empty once revoked}
    Merge:
      type: object
      required: [id, person, into, into_id, into_emails, roster_only, identities, into_identities, by, created_at]
      properties:
        by: {type: string, description: Who made it; empty if that was not recorded}
        created_at: {type: string, format: date-time}
        into_identities: {type: integer, description: How many of the first identities are those of the person merged into}
        id: {type: string}
        person: {type: string}
        into: {type: string}
        into_id: {type: string, description: The roster's id of the person merged into}
        into_emails: {$ref: "#/components/schemas/Strings"}
        roster_only: {type: boolean, description: The person merged into was on the roster and not in the history}
        identities:
          type: array
          description: What git knows the two by
          items:
            type: object
            required: [name, email]
            properties:
              name: {type: string}
              email: {type: string}
    Run:
      type: object
      required: [number, cause, state, requested_at, teams_done, teams_total, teams_changed, complete, error]
      properties:
        number: {type: integer}
        cause: {enum: [manual, schedule, push, merge, correction]}
        state: {enum: [queued, running, wording, done, stopped, failed], description: "A run that is wording has its report, and the model's wording is to come"}
        requested_at: {type: string, format: date-time}
        ended_at: {type: string, format: date-time}
        teams_done: {type: integer}
        teams_total: {type: integer}
        teams_changed: {type: integer, description: Teams whose report differs from the run before}
        complete: {type: boolean, description: "False until it is done, and if a repository or the model failed"}
        error: {type: string, description: Why a failed run made no report}
    Answer:
      $ref: "#/components/schemas/Thread"
      required: [team_id, team, run, person, student_id, summary, superseded, correction_id]
      properties:
        student_id: {type: string, description: The student whose link sent it; empty if the team's link did}
        correction_id: {type: string, description: "The correction that settled it, or empty"}
        team_id: {type: string}
        team: {type: string}
        run: {type: integer}
        person: {type: string}
        summary: {type: string, description: "The summary that was answered, or empty if it had been replaced"}
        superseded: {type: boolean, description: True once the same summary has had a later answer}
    Tally:
      type: object
      description: Summaries that were answered, each by its latest answer.
      required: [answered, right, omissions, inaccuracies]
      properties:
        answered: {type: integer}
        right: {type: integer}
        omissions: {type: integer, description: Marked incomplete}
        inaccuracies: {type: integer, description: Marked wrong}
    Note:
      type: object
      description: What was read of an uploaded file.
      required: [found, read, unused, warnings]
      properties:
        found: {type: string}
        read: {$ref: "#/components/schemas/Strings"}
        unused: {$ref: "#/components/schemas/Strings"}
        warnings: {$ref: "#/components/schemas/Strings"}
    StaffSettings:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 200}
        courses: {type: array, items: {type: string}, description: The ids of the courses that the token opens}
    Staff:
      $ref: "#/components/schemas/StaffSettings"
      required: [id, name, courses, created_at, revoked]
      properties:
        id: {type: string}
        created_at: {type: string, format: date-time}
        revoked: {type: boolean}
    Student:
      type: object
      required: [id, name, roster_id, emails, link]
      properties:
        id: {type: string}
        name: {type: string}
        roster_id: {type: string}
        emails: {$ref: "#/components/schemas/Strings"}
        link: {type: string, description: The address of their own page; empty once revoked}
    Target:
      type: object
      properties:
        repo: {type: string, description: "A repository's name in the report, or empty for any"}
        commit: {type: string, description: "A commit's id or at least 7 digits of it, or empty"}
        path: {type: string, description: "A file or, in a correction, a glob; or empty"}
    SentAnswer:
      type: object
      required: [verdict]
      additionalProperties: false
      properties:
        verdict: {enum: [right, incomplete, wrong]}
        note: {type: string, maxLength: 4000}
        about: {type: string, maxLength: 1000, description: "A commit's id, a path, or the address of the forge's page on either"}
        sprint: {type: string, description: The name of the sprint that is answered; by default the whole report}
        run: {type: integer, description: The run whose report was read; by default the latest}
    Thread:
      $ref: "#/components/schemas/Target"
      required: [number, sprint, verdict, note, repo, commit, path, created_at, reply, replied_by]
      properties:
        number: {type: integer, description: Counts from 1 within the team}
        sprint: {type: string, description: Empty for the whole period}
        verdict: {enum: [right, incomplete, wrong]}
        note: {type: string}
        created_at: {type: string, format: date-time}
        reply: {type: string}
        replied_by: {type: string, description: Empty until there is a reply or a correction}
        replied_at: {type: string, format: date-time}
    OwnAnswer:
      $ref: "#/components/schemas/Thread"
      required: [corrected]
      properties:
        corrected: {type: boolean}
    Objection:
      $ref: "#/components/schemas/Answer"
      required: [evidence, code, code_error]
      properties:
        evidence:
          type: object
          required: [entries, excluded, url, remedies]
          properties:
            entries:
              type: array
              description: The rows of the team's ledgers that have the commit or file
              items: {type: object, properties: {person: {type: string}, fate: {type: string}, text: {type: string}, lines: {type: integer}}}
            excluded: {type: string, description: "Why the file earns no credit, or empty"}
            url: {type: string, description: "The forge's page on the commit, or empty"}
            remedies:
              type: array
              description: Likely corrections
              items: {type: object, properties: {label: {type: string}, credit: {$ref: "#/components/schemas/Strings"}, confirm: {type: boolean}, include: {type: boolean}}}
        code: {type: array, items: {type: object}, description: "The lines by writer, as the files of recount contrib --lines"}
        code_error: {type: string, description: "Why the code could not be read, or empty"}
    Decision:
      $ref: "#/components/schemas/Target"
      description: Needs credit, confirm or include. With an answer, the target defaults to that answer's and the reason is optional.
      unevaluatedProperties: false
      properties:
        credit: {type: array, items: {type: string}, description: "Who shares the credit, by name, address or id; empty for nobody"}
        confirm: {type: boolean, description: The lines are real work of their own authors}
        include: {type: boolean, description: The files count even if they are excluded}
        reason: {type: string, maxLength: 2000, description: The whole team sees it}
        answer: {type: integer, description: The number of the team's answer that it settles}
        reply: {type: string, maxLength: 4000, description: Only that answer's student sees it}
    Correction:
      $ref: "#/components/schemas/Target"
      required: [id, team, credit, confirm, include, reason, by, text, created_at, answer]
      properties:
        id: {type: string}
        team: {type: string, description: The team's name when it was made}
        credit: {type: array, items: {type: string}, description: Addresses where the people have one of their own}
        confirm: {type: boolean}
        include: {type: boolean}
        reason: {type: string}
        by: {type: string}
        text: {type: string, description: How the report worded it when it was made}
        created_at: {type: string, format: date-time}
        answer: {type: integer, description: "The answer that it settles, or 0"}
