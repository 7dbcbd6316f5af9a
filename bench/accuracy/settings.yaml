# Small commits, taken from the newest that touch each repository's settings or permissions, whether
# or not they change one. The answers are model-labelled from the diff. A case with no answers is
# harmless: anything reported for it is a false alarm.
- measure: environment
  group: python
  repository: healthchecks/healthchecks
  half: tuning
  base: "33b72b07088c61bd13a2f4d7f203ba1c8edfefc4"
  commit: "5a17fcf8bf73153c68cce11c28736a259b97e03b"
  source: model
  paths: ["hc/settings.py"]
  expect: []
- measure: environment
  group: python
  repository: healthchecks/healthchecks
  half: tuning
  base: "d36ab8fed402a40330d47b31ccc66198f0628d7d"
  commit: "5086d282ea33831e8c86eb9d0802dc2602c66ef7"
  source: model
  paths: ["hc/settings.py"]
  expect: []
- measure: environment
  group: python
  repository: healthchecks/healthchecks
  half: tuning
  base: "3dfb0b976841a9dcafbd7c7907aa2dac3b64d604"
  commit: "8d9530c7870df6ad45432c69921677af71609a79"
  source: model
  paths: ["hc/settings.py"]
  expect: []
- measure: environment
  group: python
  repository: fastapi/full-stack-fastapi-template
  half: tuning
  base: "111c5fad66d8bd4ed2b1d373a15011a34051777c"
  commit: "e95e501951a0ba2357a9566fae4318a7dd39e8a2"
  source: model
  expect:
    - "removed ENVIRONMENT"
    - "added FASTAPI_ENV"
- measure: environment
  group: python
  repository: fastapi/full-stack-fastapi-template
  half: tuning
  base: "b5a664d510d2989d810af2f68627873de1d8aefe"
  commit: "1c5dd7030835d93b7e8f793bad9e91b227316a06"
  source: model
  paths: ["backend/app/core/config.py"]
  expect:
    - "modified SECRET_KEY to nothing"
- measure: environment
  group: python
  repository: fastapi/full-stack-fastapi-template
  half: tuning
  base: "bda03258181a11575ae3215167b7f05226de83d6"
  commit: "dd15054da059792a6463b4187ae3900d074e290e"
  source: model
  paths: ["backend/app/core/config.py"]
  expect:
    - "modified ENVIRONMENT to nothing"
- measure: settings
  group: terraform
  repository: terraform-aws-modules/terraform-aws-s3-bucket
  half: tuning
  base: "97bb13eff35489bd38993487c3d04c5b6d024cb6"
  commit: "0645a50559ccd7c69033cd86eef4989e6272a6af"
  source: model
  paths: ["variables.tf", "versions.tf", "outputs.tf"]
  expect:
    - "added .::output.s3_bucket_bucket_namespace"
- measure: settings
  group: terraform
  repository: terraform-aws-modules/terraform-aws-s3-bucket
  half: tuning
  base: "0ffe41e66ad5854c637a736e43180c29eb727393"
  commit: "0c0fb28347cc253088fe3966dca67420d39fbbe9"
  source: model
  paths: ["variables.tf", "versions.tf", "outputs.tf"]
  expect: []
- measure: settings
  group: terraform
  repository: terraform-aws-modules/terraform-aws-s3-bucket
  half: tuning
  base: "6c5e082b5d2fde77cb59c387a7f553dd2ed5da29"
  commit: "435595a0f33d275f645f3a5e7288a71dd9052d47"
  source: model
  paths: ["variables.tf", "versions.tf", "outputs.tf"]
  expect:
    - "modified .::provider.aws to >= 6.42"
- measure: settings
  group: config
  repository: spring-projects/spring-petclinic
  half: tuning
  base: "7ba7f8449ed7c0ad12b6d4ba1d66e588a4f9c1e3"
  commit: "edf4db28affcc4741c79850a3d95bc3f177b5ff9"
  source: model
  paths: ["src/main/resources/application*", "docker-compose.yml", "k8s/*"]
  expect:
    - "modified docker-compose.yml::services.mysql.image to mysql:9.6"
    - "modified docker-compose.yml::services.postgres.image to postgres:18.3"
    - "modified k8s/db.yml::Deployment/demo-db.spec.template.spec.containers[postgresql].image to postgres:18.3"
- measure: settings
  group: config
  repository: spring-projects/spring-petclinic
  half: tuning
  base: "a4fcf04c932031463dc7eb1ed9f1e05b402c13c0"
  commit: "e316074300de4761f7b100a21423525e8b8ecdc5"
  source: model
  paths: ["src/main/resources/application*", "docker-compose.yml", "k8s/*"]
  expect:
    - "added src/main/resources/application.properties::spring.jpa.properties.hibernate.default_batch_fetch_size"
- measure: settings
  group: config
  repository: spring-projects/spring-petclinic
  half: tuning
  base: "3e1ce239f4488f20abda24441388a515ea55a815"
  commit: "fd4361b118931e07a7a1bde04750ec32a5fdb56e"
  source: model
  paths: ["src/main/resources/application*", "docker-compose.yml", "k8s/*"]
  expect:
    - "added src/main/resources/application.properties::spring.jpa.hibernate.naming.physical-strategy"
- measure: permissions
  group: workflows
  repository: fastapi/full-stack-fastapi-template
  half: tuning
  base: "9097b329d696c071e58647f409d081bcced75a1b"
  commit: "d5b20172e401ed63ea7a4dae6a09a2ed4936a464"
  source: model
  paths: [".github/workflows/*"]
  expect:
    - ".github/workflows/bump-pre-commit-hooks.yml::jobs.bump-pre-commit-hooks.permissions.contents"
    - ".github/workflows/bump-pre-commit-hooks.yml::jobs.bump-pre-commit-hooks.permissions.id-token"
- measure: permissions
  group: workflows
  repository: fastapi/full-stack-fastapi-template
  half: tuning
  base: "ad3580703c2de8d46354d0478104be40b0710774"
  commit: "4af652aa73f3006d5a80a72043661b83a75f5481"
  source: model
  paths: [".github/workflows/*"]
  expect:
    - ".github/workflows/issue-manager.yml::permissions.pull-requests"
- measure: permissions
  group: workflows
  repository: fastapi/full-stack-fastapi-template
  half: tuning
  base: "cdf9a6548e7a5c9cbd5ab9aa7880a80b962189d7"
  commit: "4b9285643a816af88379b7d9e07d53c45bb62dd9"
  source: model
  paths: [".github/workflows/*"]
  expect: []
- measure: permissions
  group: android
  repository: android/architecture-samples
  half: tuning
  base: "4f738c70ec220212b067316370311faf4d8d762b"
  commit: "7f157fcbb004600af13e2060c31f035aa7dbc55a"
  source: model
  paths: ["**/main/AndroidManifest.xml"]
  expect: []
- measure: permissions
  group: android
  repository: android/architecture-samples
  half: tuning
  base: "077b7aead614e15d2e69b5e15fc863cda85663d9"
  commit: "5759ed7cd640bb6d0d49410da2f6d5cdd836b614"
  source: model
  paths: ["**/main/AndroidManifest.xml"]
  expect:
    - "app/src/main/AndroidManifest.xml::activity.TodoActivity"
- measure: environment
  group: javascript
  repository: thedevs-network/kutt
  half: tuning
  base: "c2f6c7fc201c9c6a701d79aeef4093d9041834bc"
  commit: "3633c493bd508c8b99958934a14c19a57f3527bb"
  source: model
  expect:
    - "added DISALLOW_LOGIN_FORM"
    - "added OIDC_ENABLED"
    - "added OIDC_ISSUER"
    - "added OIDC_CLIENT_ID"
    - "added OIDC_CLIENT_SECRET"
    - "added OIDC_SCOPE"
    - "added OIDC_EMAIL_CLAIM"
- measure: environment
  group: javascript
  repository: thedevs-network/kutt
  half: tuning
  base: "680d5c7052867cc2226c63d4036c63329e28c0c0"
  commit: "ec5a99f72f330285b0cfd43334fa55164fdd3f6b"
  source: model
  expect: []
- measure: environment
  group: javascript
  repository: thedevs-network/kutt
  half: tuning
  base: "318f754d26790d067c8d667cca3cd389267f0483"
  commit: "ab83f60b9741e9d5977f7eff90be68376533cd02"
  source: model
  expect: []
- measure: environment
  group: javascript
  repository: linkwarden/linkwarden
  half: fresh
  base: "87ec3d3be3a89819dd58becd564a18ab5d3a34da"
  commit: "692e13933968a311ccbc84971e0c4586f9769ff9"
  source: model
  expect: []
- measure: environment
  group: javascript
  repository: linkwarden/linkwarden
  half: fresh
  base: "d9142cba5ff985bfbf6cd16a57b01f0d42049bbe"
  commit: "4bfcf8cfe23d1052c593be369d961874c6e4f3bb"
  source: model
  expect:
    - "removed NEXT_PUBLIC_ZOOM_ENABLED_ENABLED"
- measure: environment
  group: javascript
  repository: linkwarden/linkwarden
  half: fresh
  base: "62f1b81ff7f66001b0f5f613202f87771f3186ee"
  commit: "1f412859d95bca37482dbdb17167d88d2d21a14d"
  source: model
  expect: []
- measure: environment
  group: javascript
  repository: linkwarden/linkwarden
  half: fresh
  base: "704d16cc5cda0882fd7cb6f61cd40ce5bbe6dea4"
  commit: "f818e4db34ee64f3172493ea8f1c927f0ad483cd"
  source: model
  expect:
    - "added DISABLE_BROWSER"
- measure: environment
  group: php
  repository: BookStackApp/BookStack
  half: fresh
  base: "42264f402d2733fdf7e1260c6731455d85da12b1"
  commit: "6103a22febd839fa76a3f9a54058b66a14906b35"
  source: model
  expect:
    - "added EXPORT_PDF_COMMAND_TIMEOUT"
- measure: environment
  group: php
  repository: BookStackApp/BookStack
  half: fresh
  base: "18269f2c6036b346d100fd2b82dab600f4ba362f"
  commit: "8087123f2e1823d6584844a540bf4639c55f4fad"
  source: model
  expect:
    - "removed LDAP_TLS_CACERTFILE"
    - "added LDAP_TLS_CA_CERT"
- measure: environment
  group: php
  repository: BookStackApp/BookStack
  half: fresh
  base: "e1149a27e97e9104546d2fb20e58486c4d4f2bde"
  commit: "6b681961e503aa12893218db1ed9e6154c1b750c"
  source: model
  expect:
    - "modified LDAP_USER_FILTER to (&(uid={user}))"
- measure: settings
  group: constants
  repository: BookStackApp/BookStack
  half: tuning
  base: "fc236f930b6836f49db1a584585581e70288af0a"
  commit: "5651d2c43d3e5e1ba34b74d566b017c45921f069"
  source: model
  paths: ["app/Config/*"]
  expect:
    - "modified app/Config/cache.php::stores.file.path to storage_path(\"framework/cache\")"
    - "modified app/Config/cache.php::stores.file.lock_path to storage_path(\"framework/cache\")"
- measure: settings
  group: constants
  repository: BookStackApp/BookStack
  half: tuning
  base: "42264f402d2733fdf7e1260c6731455d85da12b1"
  commit: "6103a22febd839fa76a3f9a54058b66a14906b35"
  source: model
  paths: ["app/Config/*"]
  expect: []
- measure: settings
  group: constants
  repository: gotify/server
  half: fresh
  base: "6f8f03f29330cd85320051f8f4dc3ed6bdc4b28b"
  commit: "387da44883ef519fe02fd9ba1d844c1597ef6e75"
  source: model
  paths: ["auth/*"]
  expect: []
- measure: settings
  group: constants
  repository: gotify/server
  half: fresh
  base: "061053711ffae46b1cbd7c26037efec0a0c6487d"
  commit: "143438055db4b8bba721ce79cacae84f37aff950"
  source: model
  paths: ["auth/*"]
  expect:
    - "modified auth/token.go::randomTokenLength to 22"
- measure: settings
  group: constants
  repository: CTFd/CTFd
  half: fresh
  base: "3b1872499a9caa00bf060d390fe1abd66080218b"
  commit: "3e8f13dfd16b213e1f63d30628df225eeb1d032f"
  source: model
  paths: ["CTFd/**/*.py"]
  expect: []
- measure: settings
  group: config
  repository: lobsters/lobsters
  half: fresh
  base: "db449bd2632e28bee65495ad664fcedb9e012761"
  commit: "661c36e9bc9f199349d2a598ccc52aa3baca10d1"
  source: model
  paths: ["config/*.yml"]
  expect:
    - "modified config/queue.yml::default.workers[0].queues to [default, solid_queue_recurring, idle]"
    - "modified config/queue.yml::development.workers[0].queues to [default, solid_queue_recurring, idle]"
    - "modified config/queue.yml::test.workers[0].queues to [default, solid_queue_recurring, idle]"
    - "modified config/queue.yml::production.workers[0].queues to [default, solid_queue_recurring, idle]"
- measure: settings
  group: config
  repository: lobsters/lobsters
  half: fresh
  base: "530680b2f7b34712a14b15fda91e0124fde6c859"
  commit: "db449bd2632e28bee65495ad664fcedb9e012761"
  source: model
  paths: ["config/*.yml"]
  expect:
    - "modified config/queue.yml::default.workers[0].queues to [default, idle]"
    - "modified config/queue.yml::development.workers[0].queues to [default, idle]"
    - "modified config/queue.yml::test.workers[0].queues to [default, idle]"
    - "modified config/queue.yml::production.workers[0].queues to [default, idle]"
- measure: settings
  group: terraform
  repository: terraform-google-modules/terraform-google-network
  half: fresh
  base: "1abce4fef75e4889396fac663affe86199ed7af2"
  commit: "3012d98fcb709d5ba456e0d93f42ab61028f7655"
  source: model
  paths: ["versions.tf"]
  expect: []
- measure: settings
  group: terraform
  repository: terraform-google-modules/terraform-google-network
  half: fresh
  base: "ae68fe464b0682b4d4df91144089cb81ddd1bf75"
  commit: "5f8760d40fdf5325a908c49c6f4e0f0d6d53de2b"
  source: model
  paths: ["variables.tf", "outputs.tf", "modules/*/variables.tf", "modules/*/outputs.tf"]
  expect: []
- measure: settings
  group: terraform
  repository: terraform-google-modules/terraform-google-network
  half: fresh
  base: "bca5e20430ac0c2663e84073455c503053363130"
  commit: "ae68fe464b0682b4d4df91144089cb81ddd1bf75"
  source: model
  paths: ["versions.tf"]
  expect: []
- measure: settings
  group: terraform
  repository: terraform-google-modules/terraform-google-network
  half: fresh
  base: "fe9ef0389207161cdc87e3e37eea2c0aad210622"
  commit: "a1ad93aa8bcdeef103fb6eb424aa5dd1753535cc"
  source: model
  paths: ["versions.tf"]
  expect: []
- measure: settings
  group: terraform
  repository: terraform-google-modules/terraform-google-network
  half: fresh
  base: "c0b32b1283d7d1baefc742f51d53c207e2462531"
  commit: "3ca6e5ecbee6990921cc66e43d10b51060f6da91"
  source: model
  paths: ["variables.tf", "outputs.tf", "modules/*/variables.tf", "modules/*/outputs.tf"]
  expect:
    - "added modules/network-firewall-policy::policy_type"
- measure: settings
  group: terraform
  repository: terraform-google-modules/terraform-google-network
  half: fresh
  base: "6b0edf42245dd347be30dc9c36a61b43e6e81937"
  commit: "715edd15da6dc6f47c6362ca42af7852f902126f"
  source: model
  paths: ["variables.tf", "outputs.tf", "modules/*/variables.tf", "modules/*/outputs.tf"]
  expect:
    - "added modules/vpc::output.network_unique_id"
- measure: settings
  group: terraform
  repository: terraform-google-modules/terraform-google-network
  half: fresh
  base: "220981b46fbf256f9017ad29126668176615e665"
  commit: "1bb1b32a72583122b18cebe417b2c0b4d253b2aa"
  source: model
  paths: ["variables.tf", "outputs.tf", "modules/*/variables.tf", "modules/*/outputs.tf"]
  expect:
    - "modified .::bgp_best_path_selection_mode to LEGACY"
    - "modified .::bgp_inter_region_cost to null"
    - "modified modules/vpc::bgp_best_path_selection_mode to LEGACY"
    - "modified modules/vpc::bgp_inter_region_cost to null"
- measure: settings
  group: terraform
  repository: terraform-google-modules/terraform-google-network
  half: fresh
  base: "2477e469c9734638c9ed83e69fe8822452dacbc6"
  commit: "8abb57be5f8a88e4e5e326d73d57d72dec58165f"
  source: model
  paths: ["variables.tf", "outputs.tf", "modules/*/variables.tf", "modules/*/outputs.tf"]
  expect:
    - "added modules/private-service-connect::psc_global_access"
- measure: settings
  group: config
  repository: gotson/komga
  half: tuning
  base: "c802267e10ce5a9a24cc14fbe0c513871b7f4ec0"
  commit: "e8ffade174e487281e97b9bdc85a5f646353f156"
  source: model
  paths: ["komga/src/main/resources/application*.yml"]
  expect:
    - "added komga/src/main/resources/application.yml::server.tomcat.relaxed-query-chars"
- measure: settings
  group: config
  repository: gotson/komga
  half: tuning
  base: "531e3b23060bfcafca66e2361b7c8ad3bc086481"
  commit: "c802267e10ce5a9a24cc14fbe0c513871b7f4ec0"
  source: model
  paths: ["komga/src/main/resources/application*.yml"]
  expect:
    - "modified komga/src/main/resources/application-dev.yml::komga.cors.allowed-origins to [http://localhost:8081, http://localhost:3000, http://localhost:8085, http://localhost:4173, https://komga.org]"
- measure: settings
  group: config
  repository: gotson/komga
  half: tuning
  base: "e842a5287f0d4f2486ec7b53fd736841a923f255"
  commit: "eb8bdfc94cffec4f9263ad29e4ceec5e6bd73069"
  source: model
  paths: ["komga/src/main/resources/application*.yml"]
  expect:
    - "added komga/src/main/resources/application.yml::spring.jackson.mapper.accept-case-insensitive-properties"
    - "added komga/src/main/resources/application.yml::spring.jackson.mapper.accept-case-insensitive-values"
- measure: settings
  group: config
  repository: gotson/komga
  half: tuning
  base: "9046a61fc6bb308b786d0bbfd36e2749183a9ebd"
  commit: "cfa399560a04e9c017d5025948b76b9e95308833"
  source: model
  paths: ["komga/src/main/resources/application*.yml"]
  expect:
    - "removed komga/src/main/resources/application.yml::spring.codec.max-in-memory-size"
    - "added komga/src/main/resources/application.yml::spring.http.codecs.max-in-memory-size"
- measure: permissions
  group: android
  repository: gotify/android
  half: fresh
  base: "8f601db30f5685e3e75ca0be95720808e7a81707"
  commit: "4cd2ddf17d4667303503dbb13c9d02e03654c9c4"
  source: model
  paths: ["app/src/main/AndroidManifest.xml"]
  expect: []
- measure: permissions
  group: android
  repository: gotify/android
  half: fresh
  base: "8aa46c8127002cace296fc2decfbdefc018d1bdf"
  commit: "8f601db30f5685e3e75ca0be95720808e7a81707"
  source: model
  paths: ["app/src/main/AndroidManifest.xml"]
  expect: []
- measure: permissions
  group: android
  repository: gotify/android
  half: fresh
  base: "eeb77352c8732a02148d13d04cbf2cb6ecce472a"
  commit: "0b79ff62a5cc908b5ce872ca42d7eb9f9dd2d8ad"
  source: model
  paths: ["app/src/main/AndroidManifest.xml"]
  expect: []
- measure: permissions
  group: android
  repository: gotify/android
  half: fresh
  base: "d7895c93831930e9b81d24b6ed56b3f50d56506f"
  commit: "eeb77352c8732a02148d13d04cbf2cb6ecce472a"
  source: model
  paths: ["app/src/main/AndroidManifest.xml"]
  expect: []
- measure: permissions
  group: android
  repository: gotify/android
  half: fresh
  base: "6dd5fe4725d8b3d6eeb0a180ed79c0525a61f10e"
  commit: "8596e6ffdfbf85750afb333f9264a45db0c30ecc"
  source: model
  paths: ["app/src/main/AndroidManifest.xml"]
  expect: []
- measure: permissions
  group: android
  repository: gotify/android
  half: fresh
  base: "537c34cc872619f1b3b2fe2a2798188a739749e5"
  commit: "d7895c93831930e9b81d24b6ed56b3f50d56506f"
  source: model
  paths: ["app/src/main/AndroidManifest.xml"]
  expect:
    - "app/src/main/AndroidManifest.xml::FOREGROUND_SERVICE_SPECIAL_USE"
- measure: permissions
  group: android
  repository: gotify/android
  half: fresh
  base: "5de51147f2953bb03ec73d02b91a0fd6d41bd463"
  commit: "af9207c7a0a72b5655059f89e51e46a274d3cda5"
  source: model
  paths: ["app/src/main/AndroidManifest.xml"]
  expect:
    - "app/src/main/AndroidManifest.xml::POST_NOTIFICATIONS"
    - "app/src/main/AndroidManifest.xml::SCHEDULE_EXACT_ALARM"
- measure: permissions
  group: workflows
  repository: miniflux/v2
  half: fresh
  base: "76df99f3a3db234cf6b312be5e771485213d03c7"
  commit: "cf6386b471f7c4bf88466f77d99d1c02ed6ce1dc"
  source: model
  paths: [".github/workflows/*"]
  expect: []
- measure: permissions
  group: workflows
  repository: miniflux/v2
  half: fresh
  base: "56efba66f5c5d49bd04347ac2dbc26b6c6c19cd3"
  commit: "140a40acaf4eeaad4a61fa1e9aa4438e6085f318"
  source: model
  paths: [".github/workflows/*"]
  expect:
    - ".github/workflows/docker.yml::jobs.docker-images.permissions.packages"
- measure: permissions
  group: containers
  repository: miniflux/v2
  half: fresh
  base: "39368ece9a1a1fe55afb376e8f704dc471fda5cf"
  commit: "aa30c35e7ed78342a4fd737c5e33f16def1c4bb0"
  source: model
  paths: ["packaging/docker/**"]
  expect: []
- measure: permissions
  group: containers
  repository: miniflux/v2
  half: fresh
  base: "7d9f174b3f296b4ac2a359acda72ce8b6fa15c09"
  commit: "552fb3e4cc2e00e755c20050a701a187ba9c9161"
  source: model
  paths: ["packaging/docker/**"]
  expect: []
- measure: permissions
  group: containers
  repository: stonith404/pingvin-share
  half: fresh
  base: "81547ba1e09c9d7c0a53d5f0f00bcc0f13a7b4bd"
  commit: "df4341163a739e34015dae0338e26bcda0bd3254"
  source: model
  paths: ["Dockerfile", "docker-compose*"]
  expect: []
- measure: permissions
  group: containers
  repository: stonith404/pingvin-share
  half: fresh
  base: "3fd689a760740ebeb7b1b92dff3b00518d9881b6"
  commit: "a790ac73fd42d266a957e09a05b1894199605f6a"
  source: model
  paths: ["Dockerfile", "docker-compose*"]
  expect: []
- measure: permissions
  group: containers
  repository: stonith404/pingvin-share
  half: fresh
  base: "dc30f4f3c90b8ee2b486d0861fc0243a213daaf7"
  commit: "b6d1720fe637497ad624c6cdc40058b1b0f0c74c"
  source: model
  paths: ["Dockerfile", "docker-compose*"]
  expect: []
- measure: permissions
  group: containers
  repository: stonith404/pingvin-share
  half: fresh
  base: "f4291421b5531b0eeae5bcca9139f80c3cd43b4b"
  commit: "9dfb52a14587065dacd9fcd2bb2efa1b458880a5"
  source: model
  paths: ["Dockerfile", "docker-compose*"]
  expect: []
- measure: environment
  group: python
  repository: sissbruecker/linkding
  half: fresh
  base: "5a89ad7bd3f2de316edea29a4dae10dfd6942210"
  commit: "0947ffd71e55113560d7bedc414aa0d17716c8ff"
  source: model
  expect:
    - "added LD_SESSION_COOKIE_AGE"
- measure: environment
  group: python
  repository: sissbruecker/linkding
  half: fresh
  base: "9ab91e018b78c95a863b82af666573d565c39a8a"
  commit: "afbf85b2493462390d8e2959b6e0e99fd3a01d4f"
  source: model
  expect:
    - "added LD_DISABLE_LOGIN_FORM"
- measure: environment
  group: python
  repository: sissbruecker/linkding
  half: fresh
  base: "ecb34d2aeac02169cefbcbe95a6f8b1ad3548206"
  commit: "a7a4dd5fffd5c1137b85c59ce49b0a4ff9d8e1e7"
  source: model
  expect: []
- measure: environment
  group: python
  repository: sissbruecker/linkding
  half: fresh
  base: "fc48b266a8c6005dca7d21ff96f4392ef62c0ccf"
  commit: "29738126268800decb50d8e4b20c35fd36d64c10"
  source: model
  expect:
    - "added OIDC_RP_SCOPES"
    - "added OIDC_USERNAME_CLAIM"
- measure: environment
  group: ruby
  repository: rubyforgood/human-essentials
  half: fresh
  base: "2fa170cb72e4eae935d2b883997f3d23cec4bfd5"
  commit: "f73ef5f3c5c1dcb8a0d0497dd670ebfe92441064"
  source: model
  paths: ["config/**"]
  expect:
    - "added SMTP_SERVER"
    - "added SMTP_USERNAME"
    - "added SMTP_PASSWORD"
    - "removed SENDGRID_USERNAME"
    - "removed SENDGRID_PASSWORD"
- measure: environment
  group: ruby
  repository: rubyforgood/human-essentials
  half: fresh
  base: "f82fb84e2a0bfa2bd91a563f88616a8de26628fc"
  commit: "803c5fc994838b1f00f091988616b5e3509f99b1"
  source: model
  paths: ["config/**"]
  expect: []
- measure: environment
  group: ruby
  repository: rubyforgood/human-essentials
  half: fresh
  base: "1d8e87a053b30f6bd168a50e213eef08489fc1fc"
  commit: "dcf6bc17d019599a59957223897dbf474c884fd5"
  source: model
  paths: ["config/**"]
  expect: []
- measure: environment
  group: php
  repository: Kovah/LinkAce
  half: fresh
  base: "789470360951edc822d774f1b4b0a2b202bc893e"
  commit: "f3818a4c322c12d415e411be6c0fc1998e3f18b7"
  source: model
  paths: ["config/*"]
  expect:
    - "modified SESSION_SECURE_COOKIE to false"
- measure: environment
  group: php
  repository: Kovah/LinkAce
  half: fresh
  base: "3d156fcae37ba92adc09df4ff3632e922322fbde"
  commit: "f48ba33f4b23384895daf0dbd4ce934c6a607f6e"
  source: model
  paths: ["config/*"]
  expect:
    - "modified SESSION_SECURE_COOKIE to true"
- measure: environment
  group: php
  repository: Kovah/LinkAce
  half: fresh
  base: "4e2393cd492c48c4b19cdce6f88fb919e48787f9"
  commit: "aec7a6bc8f24488b5acc784b85e78b28982ecaed"
  source: model
  paths: ["config/*"]
  expect: []
- measure: settings
  group: config
  repository: exceptionless/Exceptionless
  half: fresh
  base: "45f418fd781ab3532f0a946728e54ba5179fa268"
  commit: "3dec500f5c49d2956be868b2760f261cd856bb8c"
  source: model
  paths: ["src/**/appsettings*.yml"]
  expect:
    - "modified src/Exceptionless.Web/appsettings.yml::Assistant.Model to ~deepseek/deepseek-v4-flash-latest"
- measure: settings
  group: config
  repository: exceptionless/Exceptionless
  half: fresh
  base: "1487936c40cd6af01cfcb2abf801694bb25cfc0c"
  commit: "be0b03b29ca98d2a905f8dd7841aecf75165ede6"
  source: model
  paths: ["src/**/appsettings*.yml"]
  expect:
    - "added src/Exceptionless.Web/appsettings.Development.yml::Assistant.Enabled"
    - "added src/Exceptionless.Web/appsettings.yml::Assistant.Endpoint"
    - "added src/Exceptionless.Web/appsettings.yml::Assistant.Model"
    - "added src/Exceptionless.Web/appsettings.yml::Assistant.ApiKey"
- measure: settings
  group: config
  repository: exceptionless/Exceptionless
  half: fresh
  base: "08483d09204158dfe73b8857936545f2d7ea5866"
  commit: "aab423a47f908d2bc27bc98d6d39022bb20b8a3f"
  source: model
  paths: ["src/**/appsettings*.yml"]
  expect: []
- measure: settings
  group: config
  repository: exceptionless/Exceptionless
  half: fresh
  base: "77bfc5e672229631a6e00792b6b2e9952df57f6c"
  commit: "60839c0637cdb2c5a5e31f5b002f8e6ce828ec60"
  source: model
  paths: ["src/**/appsettings*.yml"]
  expect:
    - "removed src/Exceptionless.Job/appsettings.Development.yml::ConnectionStrings.Storage"
    - "removed src/Exceptionless.Web/appsettings.Development.yml::ConnectionStrings.Storage"
- measure: permissions
  group: containers
  repository: NginxProxyManager/nginx-proxy-manager
  half: fresh
  base: "3a9fc8e2eaf6e1b77716f1f2f787b331f1185ca8"
  commit: "13f08df46c7fd47acf912a119a83b329d4f1b211"
  source: model
  paths: ["**/*.yml"]
  expect: []
- measure: settings
  group: constants
  repository: alfio-event/alf.io
  half: fresh
  base: "73c45186af34bb28851cfb0f62571b4f81e7478c"
  commit: "5aebb523d6b5244cad6bd5fb04bdd601aaa3efec"
  source: model
  paths: ["src/main/**/*.java"]
  expect:
    - "modified src/main/java/alfio/manager/FileUploadManager.java::FileUploadManager.IMAGE_THUMB_MAX_WIDTH_PX to 450"
    - "modified src/main/java/alfio/manager/FileUploadManager.java::FileUploadManager.IMAGE_THUMB_MAX_HEIGHT_PX to 300"
    - "modified src/main/java/alfio/manager/FileUploadManager.java::FileUploadManager.MAXIMUM_ALLOWED_SIZE to 1024 * 400"
- measure: settings
  group: constants
  repository: alfio-event/alf.io
  half: fresh
  base: "cbd4ff0ba026d65628b264cc9405012d9113d411"
  commit: "091e39e79cdf2317d9f9ca818860fbc17fb8b5be"
  source: model
  paths: ["src/main/**/*.java"]
  expect:
    - "modified src/main/java/alfio/manager/FileUploadManager.java::FileUploadManager.IMAGE_THUMB_MAX_WIDTH_PX to 600"
    - "modified src/main/java/alfio/manager/FileUploadManager.java::FileUploadManager.IMAGE_THUMB_MAX_HEIGHT_PX to 400"
- measure: settings
  group: constants
  repository: alfio-event/alf.io
  half: fresh
  base: "0ab01c5abee09396ff418f2b6d413c208a8ab030"
  commit: "0d5b71fa4fd02c0b68cc83ecac7a732b120a70fb"
  source: model
  paths: ["src/main/**/*.java"]
  expect:
    - "modified src/main/java/alfio/model/ContentLanguage.java::ContentLanguage.ALL_LANGUAGES to [ITALIAN, ENGLISH, GERMAN, DUTCH, FRENCH, ROMANIAN, PORTUGUESE]"
