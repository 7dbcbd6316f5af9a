# Real changes, model-labelled from their diffs before recount was run on them.
- repository: mtlynch/picoshare
  field: application
  base: 66abf984e7a56eb503ac54e886f89a0fe16530f9
  commit: 12fad32c569f48bd4f9f701f8b9f993ca784e705
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: A migration deletes download records of files that no longer exist, and
      deleting a file now deletes its download history.
    words:
    - downloads
    - download history
- repository: mtlynch/picoshare
  field: application
  base: 1a086247215853378a8316704250a0efeb3b4516
  commit: e04eab580faa0757fa9a41aa5925557388e7e660
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: A migration deletes orphaned rows from entries_data and downloads.
    words:
    - entries_data
    - orphan
  - kind: action
    text: A migration rebuilds every table as STRICT with tighter constraints.
    words:
    - strict
    - constraint
- repository: mtlynch/picoshare
  field: application
  base: fcdb3e30e7c45a7ce501596b38fb301bc0f88e3e
  commit: 664c3127c1507bd443f9f69c5ce7d3fcfe540f05
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Removes the -vacuum command-line flag.
    words:
    - vacuum
- repository: mtlynch/picoshare
  field: application
  base: 01e0169fa474724eeed9dd738b5511d54a34b659
  commit: 44ba08ba69f38344e1705602a831f57fbbc6e282
  release: false
  harmless: true
  important:
  - kind: fix
    text: Shows the build version without its v prefix.
    words:
    - prefix
    - version string
- repository: mtlynch/picoshare
  field: application
  base: 1be936826db6334c5a5b942bea48e53071aaa705
  commit: b40ac120d6332853054feb5def0c2d57c349351d
  release: false
  harmless: true
  important:
  - kind: fix
    text: Renames a fixture in the download tests.
    words:
    - fixture
    - download test
- repository: mtlynch/picoshare
  field: application
  base: 6e6a4862873ed7cec4228e5f98d4d18fc7a8435e
  commit: 78080ce67e51c70bb26241a697256f30b292c15b
  release: false
  harmless: true
  important:
  - kind: fix
    text: Renames an internal upload helper; behaviour is unchanged.
    words:
    - clientAcceptsJson
    - clientRequiresJson
- repository: mtlynch/picoshare
  field: application
  base: 5226b34404fdc8ebc80291c6aa82e60ddf867600
  commit: 708a3bf960824eb28fb0c35c2e4e0a10014f0fd0
  release: false
  harmless: true
  important:
  - kind: feature
    text: Lists third-party clients in the README.
    words:
    - third-party
    - clients
- repository: mtlynch/picoshare
  field: application
  base: f4460f45e26d829c6b0a3631ae4954dc46360ce3
  commit: 8fd6a436879fb52289be9e045e73a4fa95d8d68d
  release: true
  harmless: false
  important:
  - kind: data_loss
    text: Migrations delete orphaned download history and file chunks.
    words:
    - orphan
    - download history
    - entries_data
  - kind: action
    text: Migrations rebuild all tables as STRICT with tighter constraints.
    words:
    - strict
    - constraint check
    - recreate
  - kind: breaking
    text: Guest uploads return a plain URL unless the client asks for JSON explicitly.
    words:
    - JSON
  - kind: feature
    text: The owner can disable guest links.
    words:
    - disable guest
    - is_disabled
    - /disable
  - kind: feature
    text: Guests can choose when an upload expires.
    words:
    - expiration options
    - guest upload
- repository: stringer-rss/stringer
  field: application
  base: 5bcbc2fd30157ff7cb063e46a09a05d019201f6d
  commit: e5bedf840b167dfc70a754a9e6e4e40352850f85
  release: false
  harmless: false
  important:
  - kind: security
    text: Feed URLs must use http or https, which blocks script links.
    words:
    - scheme
    - 'javascript:'
- repository: stringer-rss/stringer
  field: application
  base: 59b85f11be4c247f334699e5b9bbe7f10cd0ba4e
  commit: 7b6feb6012a5b681e0b86c22d9ebd3d2c2c7a4c7
  release: false
  harmless: false
  important:
  - kind: security
    text: Stops the feed parser from resolving external XML entities.
    words:
    - XXE
    - external entit
- repository: stringer-rss/stringer
  field: application
  base: 3fd6b8207d4c977b8b9998797eededeb6d0f505c
  commit: 1b91e72280dec25b86064a6a26264178848c4257
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Drops the table delayed_jobs.
    words:
    - delayed_jobs
  - kind: breaking
    text: Removes the work_jobs and clear_jobs rake tasks and the WORKER_EMBEDDED
      setting.
    words:
    - work_jobs
    - clear_jobs
    - WORKER_EMBEDDED
- repository: stringer-rss/stringer
  field: application
  base: c16fbfe45c7b2461ae81905aec8c81bd4ca7c59a
  commit: 39bcc625a7f1fb7a77142a6a9d44d21c4b47172f
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Drops the column users.setup_complete.
    words:
    - setup_complete
- repository: stringer-rss/stringer
  field: application
  base: 8096bf216904d03108ceb08b7a0e07616c23890e
  commit: 69b42c6307bd509c80bcdf8f77d26aa81b9ffadc
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Drops the column stories.author.
    words:
    - author
- repository: stringer-rss/stringer
  field: application
  base: 43f5dd9419fc85aa3132a9c0ffa30dd297cd9e0e
  commit: f983dbb96bea86835cd95925870520da4fd51be2
  release: false
  harmless: false
  important:
  - kind: action
    text: A migration adds users.stories_order and must be run.
    words:
    - stories_order
    - migration
  - kind: feature
    text: Users can choose oldest or newest stories first.
    words:
    - feed order
    - oldest
- repository: stringer-rss/stringer
  field: application
  base: 17f3cc9aa56628e5326ffb6dae98e4d83ea0f546
  commit: 1f9b2ae1cc7445c497024d2532f89e7a3880d9a2
  release: false
  harmless: true
  important:
  - kind: fix
    text: Upgrades Node.js from 26.5.0 to 26.7.0.
    words:
    - '26.7'
    - Node
- repository: Bubka/2FAuth
  field: application
  base: 52e9db94f2da2a6231d77c49537d6d88ce948ee1
  commit: 08753afbd847da8fa285e2ad857693ff88e46b84
  release: false
  harmless: false
  important:
  - kind: security
    text: Adds a missing authorization check to the share recipients endpoint.
    words:
    - authoriz
    - authoris
    - GHSA
    - manageShares
- repository: Bubka/2FAuth
  field: application
  base: c477d879e805d8ab80a91411d4e8dd3ba9986ab4
  commit: fc7ca1448c60c91b32a65e3a3118607b1c84e3ea
  release: false
  harmless: false
  important:
  - kind: security
    text: Turns off CSRF checks and sessions on the /up route.
    words:
    - CSRF
- repository: Bubka/2FAuth
  field: application
  base: 485ae6c60d3ed3354596c89bedcd610a2082c245
  commit: 088110ba7c3aa3e52a6934066e0a4b5bbd2e61fa
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Edits an existing migration so that it no longer fills order_column for
      existing accounts.
    words:
    - order_column
    - migration
- repository: Bubka/2FAuth
  field: application
  base: eca318f6dae81807d596adeaa645c1c23563cbbc
  commit: 9bf834158e9e6f0ae156c165e2dfb7dae2cd383c
  release: false
  harmless: false
  important:
  - kind: action
    text: Sharing is now off by default.
    words:
    - sharing
- repository: Bubka/2FAuth
  field: application
  base: 9ec1560572622a3d95187e6e706ea0d0828c5e00
  commit: 7fe9af0de2bd7c6339e0db97b0ffea4658317330
  release: false
  harmless: true
  important:
  - kind: fix
    text: Corrects the test of the Passport key permission notice.
    words:
    - test
- repository: Bubka/2FAuth
  field: application
  base: 4357f79611412a6244b31232c352e571e1b1cfb4
  commit: a71eefdabd2f7667d8f9d87d061d52a5addccfc8
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds two error messages to 21 translation files.
    words:
    - translation
- repository: Bubka/2FAuth
  field: application
  base: b014497e96bc439eea651ac030b0ac785ba3dd7d
  commit: 233496a609470a3fb03014bbaada5c9950c31fd0
  release: true
  harmless: false
  important:
  - kind: security
    text: A new admin setting allows personal access tokens in SSO-only mode; token
      and WebAuthn routes move from middleware to gates.
    words:
    - SsoOnly
    - SSO only
    - SSO-only
    - personal access
    - personal-access
  - kind: security
    text: A new setting can turn off TLS certificate checks for OpenID.
    words:
    - VERIFY_SSL_PEER
    - cert verification
  - kind: feature
    text: Adds two icon collections and icon variants.
    words:
    - icon collection
    - selfh
    - dashboardicons
  - kind: fix
    text: Steam codes rotate again when codes are always shown.
    words:
    - steam
- repository: jpadilla/pyjwt
  field: library
  base: 1451d70eca2059bc472703692f0bb0777bc0fe93
  commit: 051ea341b5573fe3edcd53042f347929b92c2b92
  release: false
  harmless: false
  important:
  - kind: security
    text: Rejects tokens whose crit header is malformed or names an unsupported extension.
    words:
    - crit
    - GHSA-752w
- repository: jpadilla/pyjwt
  field: library
  base: 189c2561c47030d2e34aea040cf135ae4997a2d8
  commit: b6b8bce07717b0b4bb7816b99c33ab9e6907059a
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Requires Python 3.9 or later.
    words:
    - '3.8'
    - '3.9'
- repository: jpadilla/pyjwt
  field: library
  base: 53e9381ef9e529ea196bf862e445e90b264ef940
  commit: 412cb67a93363812ae4029d6a95f5d4d40ab2609
  release: false
  harmless: true
  important:
  - kind: fix
    text: Closes failed JWKS responses to avoid a ResourceWarning.
    words:
    - ResourceWarning
    - HTTPError
- repository: jpadilla/pyjwt
  field: library
  base: 0f4de5a48c0d5567b62f979cf055597cbf73415e
  commit: 53e9381ef9e529ea196bf862e445e90b264ef940
  release: false
  harmless: true
  important:
  - kind: fix
    text: Adds a type annotation to PyJWKSet.keys.
    words:
    - PyJWKSet
    - pyright
- repository: jpadilla/pyjwt
  field: library
  base: 3f9bceae89294db3b71209f45c3cd42c740d9523
  commit: 1009813534cf666906ffb00129155c4b6690cd14
  release: false
  harmless: true
  important:
  - kind: fix
    text: Fixes invalid escape sequences in a docstring.
    words:
    - SyntaxWarning
    - escape sequence
- repository: jpadilla/pyjwt
  field: library
  base: 697344d25990641b8b2aa85f0a60634b590b5702
  commit: bd9700cca7f9258fadcc429c1034e508025931f2
  release: true
  harmless: false
  important:
  - kind: security
    text: Rejects tokens with unsupported critical header extensions.
    words:
    - crit
    - GHSA-752w
  - kind: breaking
    text: Removes the ALLOWED_*_KEY_TYPES constants from jwt.algorithms.
    words:
    - KEY_TYPES
    - constants
  - kind: fix
    text: Encoding with a PyJWK uses the key's algorithm when none is given.
    words:
    - PyJWK algorithm
    - explicit algorithm
- repository: jpadilla/pyjwt
  field: library
  base: 98620ab2a396a5c887a494259d49552c2093e1ad
  commit: 83ff831a4d11190e3a0bed781da43f8d84352653
  release: true
  harmless: false
  important:
  - kind: security
    text: Refuses more public key formats as HMAC secrets, which fixes algorithm confusion.
    words:
    - GHSA-ffqj
    - CVE-2022-29217
    - confusion
    - advisory
  - kind: feature
    text: Supports detached JWS payloads.
    words:
    - detached
  - kind: fix
    text: Warns when decode is given the legacy verify argument.
    words:
    - deprecat
- repository: ruby-i18n/i18n
  field: library
  base: 6a25ff0e226e32118401d3c00a8334103729f57c
  commit: 92b57b1e4f84adcdcc3a375278f299274be62445
  release: false
  harmless: false
  important:
  - kind: security
    text: Escapes key names in the HTML message for a missing translation, which prevents
      script injection.
    words:
    - escap
    - XSS
- repository: ruby-i18n/i18n
  field: library
  base: 78fa20aa9a4f8d3632fc5c0e146aaca73fdea098
  commit: cd337a8a8ba25351a08c0118e52a796113da7802
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Raises the minimum Ruby version from 3.1 to 3.2.
    words:
    - '3.2'
- repository: ruby-i18n/i18n
  field: library
  base: b0fffb8ec70f9c3b9d0e0b9162d47f0305ae2a5d
  commit: d397bb012da11ce43575af3c2c4b1b35fc81790a
  release: false
  harmless: true
  important:
  - kind: feature
    text: Transliterates O with ogonek.
    words:
    - ogonek
- repository: ruby-i18n/i18n
  field: library
  base: 74258ad03021c3592302438b86e08ab778e85007
  commit: cdc0babfbdbc6babed5030ec7a79a3d75deab55b
  release: false
  harmless: true
  important:
  - kind: fix
    text: Escaped interpolations of reserved keys no longer raise an error.
    words:
    - reserved
- repository: ruby-i18n/i18n
  field: library
  base: f2fb6a5766dee835082eb74ee83f52e0a6479573
  commit: 78fa20aa9a4f8d3632fc5c0e146aaca73fdea098
  release: true
  harmless: false
  important:
  - kind: breaking
    text: Raises the declared minimum Ruby from 2.3 to 3.1; the code needs 3.2.
    words:
    - '3.1'
    - Ruby 3.2
  - kind: feature
    text: Stores configuration per fiber instead of per thread.
    words:
    - fiber
  - kind: fix
    text: Makes lazy loading of translations thread safe.
    words:
    - thread safe
    - thread-safe
  - kind: feature
    text: Transliteration can keep characters that have no mapping.
    words:
    - non-ASCII
- repository: panva/paseto
  field: library
  base: ede6112134041f8aeae7cea27df9c326eef713f3
  commit: 0fe5de69925ed2c98e1d6527da9a3ac961349145
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Removes v2.local encryption, decryption and key generation.
    words:
    - v2.local
  - kind: breaking
    text: Requires Node.js 12.19 or 14.15 and later.
    words:
    - '12.19'
    - '14.15'
- repository: panva/paseto
  field: library
  base: 827af838348d524b7c39fa0cc9110c5b7706946d
  commit: b88d4abaa3029fe08c189c6e94f9a09016e47af9
  release: false
  harmless: true
  important:
  - kind: fix
    text: Documents the assertion option for v4.
    words:
    - assertion
- repository: panva/paseto
  field: library
  base: 09f0900c12fc998e6837b4228102abe857c1f3f1
  commit: 0d8be5e0266363437f1afe007e74933556692919
  release: false
  harmless: true
  important:
  - kind: fix
    text: Complete results no longer throw for tokens without a footer.
    words:
    - footer
- repository: you-apps/RecordYou
  field: mobile
  base: d2b0020d9313c3f6e545d3461e246594bcf74636
  commit: 172585b4feaf5e08156f87f4b978c0768e18f7de
  release: false
  harmless: false
  important:
  - kind: security
    text: Removes the network state permission that the player library added.
    words:
    - ACCESS_NETWORK_STATE
    - permission
- repository: you-apps/RecordYou
  field: mobile
  base: 484610eb9f41305174c5d81f4d18670e89f87a5c
  commit: 3314e5efd284baafebb01a2ec5713fb34fb00a91
  release: false
  harmless: false
  important:
  - kind: security
    text: The app requests the MODIFY_AUDIO_SETTINGS permission.
    words:
    - MODIFY_AUDIO_SETTINGS
    - permission
  - kind: feature
    text: Records from Bluetooth headphones.
    words:
    - bluetooth
- repository: you-apps/RecordYou
  field: mobile
  base: 7111b8c9629cbbcd78f92f8cbe68bd8c6d075a03
  commit: 1adc35e796adab8f01ba33eed15fb710d2b9d0cc
  release: false
  harmless: true
  important:
  - kind: feature
    text: Animates navigation between screens.
    words:
    - transition
- repository: you-apps/RecordYou
  field: mobile
  base: 1aee6a952b04de06adc420bfcb0c3d023bbdf810
  commit: 427831eadc21179351502d5a826a473f1b02fe64
  release: false
  harmless: true
  important:
  - kind: fix
    text: Opus recordings use the chosen bitrate and sample rate.
    words:
    - opus
- repository: you-apps/RecordYou
  field: mobile
  base: 1adc35e796adab8f01ba33eed15fb710d2b9d0cc
  commit: f7562bca317342da1740ed61b60d80bb3b5b7187
  release: false
  harmless: true
  important:
  - kind: fix
    text: Removes the app name from six translations.
    words:
    - app_name
    - translation
- repository: you-apps/RecordYou
  field: mobile
  base: 563703b181d7a26c63153a3b2df7cbc1becce53f
  commit: 4f192501ca7b19ec574fe6ae05b0bf12f55bc370
  release: true
  harmless: false
  important:
  - kind: security
    text: The app requests permission to draw over other apps.
    words:
    - SYSTEM_ALERT_WINDOW
    - overlay permission
  - kind: feature
    text: Adds a drawing overlay for screen recordings.
    words:
    - canvas
    - eraser
  - kind: feature
    text: Shows video thumbnails in the recordings list.
    words:
    - thumbnail
- repository: beemdevelopment/Aegis
  field: mobile
  base: 819865230f66483ec3271d6ff000d7a8e193bc2e
  commit: 6758ec498bb97907ba69edc839c1286cf3c4530a
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Raises the minimum Android API level from 21 to 23.
    words:
    - minSdk
    - API 23
    - Android 6
- repository: beemdevelopment/Aegis
  field: mobile
  base: 7cbdecae16a271678c6c77bc331cc0f8f799eafc
  commit: 7071b5e687f0029378db9aacb518ad4549a358b7
  release: false
  harmless: true
  important:
  - kind: fix
    text: Swaps the Save and Clear buttons in the group dialog.
    words:
    - button
- repository: beemdevelopment/Aegis
  field: mobile
  base: 7897a0941b6c0cf54a2cc241dbe3a1a7e25aacae
  commit: c7eef8da08c1fb83ca740c1bb98e5efddc457b7f
  release: false
  harmless: true
  important:
  - kind: fix
    text: Removes extra padding in the tiles view.
    words:
    - padding
- repository: beemdevelopment/Aegis
  field: mobile
  base: 7897a0941b6c0cf54a2cc241dbe3a1a7e25aacae
  commit: 170cd930e94901d6e2d6eff8cf19ed030406015f
  release: false
  harmless: true
  important:
  - kind: feature
    text: Offers to import an otpauth URI from the clipboard.
    words:
    - clipboard
- repository: jonjomckay/fritter
  field: mobile
  base: 75ed304d18d36f5173b0419e23fc4fee48873339
  commit: bfe3d12bc8254780840dffbc53ed3a808ebe3f98
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Drops both group feed tables and the columns include_replies and include_retweets.
    words:
    - include_replies
    - include_retweets
    - feed_group
    - FeedGroupChunk
  - kind: breaking
    text: Removes the group feed and its settings.
    words:
    - group feed
- repository: jonjomckay/fritter
  field: mobile
  base: 33c0013ef27e17173e320b15636d0382a7ad2be1
  commit: aeeb6b60496eaf65fa03b829ae2a23ca2e84eb15
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Edits the existing saved-search migration so that it can run twice.
    words:
    - migration
- repository: jonjomckay/fritter
  field: mobile
  base: 9151ae7347889946f39595e1ca83138e52f032bb
  commit: 466d542ec92d30f6a3c08badd563106755091475
  release: false
  harmless: true
  important:
  - kind: fix
    text: Profile headers no longer break on links that are not t.co URLs.
    words:
    - profile header
    - t.co
- repository: jonjomckay/fritter
  field: mobile
  base: 706d80231634002f9ca9aa5ede938116d4435213
  commit: 5383b33e4f27977eaeb2d95ec5b0d4be7f4e9cc6
  release: false
  harmless: true
  important:
  - kind: fix
    text: Skips tweets from suspended accounts instead of failing to parse.
    words:
    - suspended
- repository: terraform-aws-modules/terraform-aws-rds-aurora
  field: infrastructure
  base: 66b662c915409f23a918defe3c8a17126bf2dc9e
  commit: c9e4933177c6d972dca6c45be0178dc2928e42b1
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Requires AWS provider 5.26 or later, up from 4.67.
    words:
    - '5.26'
  - kind: action
    text: The default of backup_retention_period changes from 7 days to null.
    words:
    - backup_retention_period
    - retention
- repository: terraform-aws-modules/terraform-aws-rds-aurora
  field: infrastructure
  base: 2c3946c8191278ad974bbb077da5e03986e24f4d
  commit: 259b5827d159ea73d6f61da802291dceaa2ad2c0
  release: false
  harmless: true
  important:
  - kind: fix
    text: Corrects the description of the IAM authentication variable.
    words:
    - description
- repository: terraform-aws-modules/terraform-aws-rds-aurora
  field: infrastructure
  base: 4380f14c101b145e4b691bcb465b7978b0e44fdc
  commit: 67edcaafe8b08226929a0cc989b1fbc39fcff8d1
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds an optional security_group_name input.
    words:
    - security_group_name
- repository: terraform-aws-modules/terraform-aws-rds-aurora
  field: infrastructure
  base: 5a2ebc23062c694f7d1f315114caf02bdb1be228
  commit: 6e4b82c706c3587505cd50a992fa28b807eefcec
  release: false
  harmless: true
  important:
  - kind: feature
    text: Security group rules accept an optional self attribute.
    words:
    - self
- repository: nextcloud/helm
  field: infrastructure
  base: 0d805e43cf94beb51c8df901ddd49b83e4d2788c
  commit: 88856109c629e73af35f9739245c278c45abb674
  release: false
  harmless: false
  important:
  - kind: action
    text: Lowers the default nginx upload limit from 10G to 512M.
    words:
    - client_max_body_size
    - 512M
- repository: nextcloud/helm
  field: infrastructure
  base: 808d69446547fbd0c981b0c6b7b32b81b7c17013
  commit: 5d77b7d3dc2fee49864378615b2c8661cfcbbe11
  release: false
  harmless: false
  important:
  - kind: action
    text: Upgrades the PostgreSQL subchart from 15 to 16, declared as breaking.
    words:
    - postgresql
- repository: nextcloud/helm
  field: infrastructure
  base: 7b39c1f408ee22c5f0ce7d8f108ab393411ba4f0
  commit: 9829fafd8b08ac486458ff30de209a4be0dd6bba
  release: false
  harmless: false
  important:
  - kind: action
    text: Upgrades Nextcloud from 30 to 31, declared as breaking.
    words:
    - v31
    - 31.0.5
- repository: nextcloud/helm
  field: infrastructure
  base: d4f84d9be0d1774d8c9119ba87f2a9ca4379b2d3
  commit: 682ce2ffd2d3126da2df5b9a62605a1dc9910043
  release: false
  harmless: true
  important:
  - kind: feature
    text: HTTPRoute rules accept optional timeouts.
    words:
    - timeouts
- repository: nextcloud/helm
  field: infrastructure
  base: 668ad2e2636e7ac15117782feffd8a69c190fac2
  commit: baf35a96bbb6db0bdc40e92f456b9cfcb4af1e24
  release: false
  harmless: true
  important:
  - kind: fix
    text: Fixes a nil pointer when the cron job is enabled.
    words:
    - nil pointer
    - cronjob
- repository: willshersystems/ansible-sshd
  field: infrastructure
  base: ee2096d680b5ecb9b2f229bbca1395d0408c8c1a
  commit: 5039e299103240396c0bfa39233c999e8934610b
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Requires Ansible 2.9 or later.
    words:
    - '2.8'
    - '2.9'
- repository: willshersystems/ansible-sshd
  field: infrastructure
  base: 00ad6956912fce5ee2c909dec7a9c09451c2e9d5
  commit: 8a85e7309ba537d3cc48ab8ba798e26c003627c9
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Renames the variable sshd_namespace_append to sshd_config_namespace.
    words:
    - sshd_namespace_append
- repository: willshersystems/ansible-sshd
  field: infrastructure
  base: 66a4ccbcee3d3af55764fe383f2128e6f343f10a
  commit: f0de8fb16e3e9c879e918410b52b2cdc24c321d8
  release: false
  harmless: false
  important:
  - kind: action
    text: The role now backs up the old configuration by default.
    words:
    - backup
- repository: willshersystems/ansible-sshd
  field: infrastructure
  base: 4aaa41f75a4f7f1ada1a6a103e970df9b7a6d79d
  commit: e546213a028bbb3aa397e67c8ea9b84e35d69f6b
  release: false
  harmless: true
  important:
  - kind: fix
    text: Makes the EL7 tests use yum and adjusts the test matrix.
    words:
    - yum
    - EL7
- repository: willshersystems/ansible-sshd
  field: infrastructure
  base: d680a471b1c9ea3293e863b5d43609fb946fd541
  commit: 5e63a309d8604c079af66d891b0f3ffe046070ff
  release: false
  harmless: true
  important:
  - kind: feature
    text: Lists EL 10 as a supported platform.
    words:
    - el10
    - EL 10
- repository: willshersystems/ansible-sshd
  field: infrastructure
  base: 71fb2b7465d0990784a2b9fab5c5df9f37172070
  commit: d680a471b1c9ea3293e863b5d43609fb946fd541
  release: false
  harmless: true
  important:
  - kind: feature
    text: Supports openSUSE Tumbleweed.
    words:
    - Tumbleweed
