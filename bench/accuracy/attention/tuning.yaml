# Model-labelled. Rules were mended for these cases. The first 60 were labelled after their reports were read.
- repository: encode/httpx
  field: library
  base: "336204f0121a9aefdebac5cacd81f912bafe8057"
  commit: "4fb9528c2f5ac000441c3634d297e77da23067cd"
  important:
    - {kind: breaking, text: "Python 3.8 is no longer supported", words: ["3.8"]}
- repository: encode/httpx
  field: library
  base: "8ecb86f0d74ffc52d4663214fae9526bee89358d"
  commit: "89599a9541af14bcf906fc4ed58ccbdf403802ba"
  important:
    - {kind: fix, text: "Client certificates work with verify=False", words: ["verify=False"]}
- repository: encode/httpx
  field: library
  base: "b47d94c90445921dc74f42c8390a474892c3f097"
  commit: "7b19cd5f4b749064c6452892a5e58a3758da1d1b"
  harmless: true
- repository: encode/httpx
  field: library
  base: "15e9759e656654b44307fbee685e032c7bb4aede"
  commit: "b55d4635701d9dc22928ee647880c76b078ba3f2"
  harmless: true
- repository: encode/httpx
  field: library
  base: "6c7af967734bafd011164f2a1653abc87905a62b"
  commit: "336204f0121a9aefdebac5cacd81f912bafe8057"
  harmless: true
- repository: encode/httpx
  field: library
  base: "609df7ecc0f7cb10a1c998aa9c269bba77337c5f"
  commit: "80960fa31918d7663c3f4c3ad61661cf0e80628f"
  release: true
  important:
    - {kind: breaking, text: "The proxies argument is removed", words: ["proxies"]}
    - {kind: breaking, text: "The app argument is removed", words: ["app argument"]}
    - {kind: feature, text: "socks5h proxies are supported", words: ["socks5h"]}
- repository: lobsters/lobsters
  field: application
  base: "d5d54ec92b32331f8d458d3b03c4949ff9aa4c5c"
  commit: "6e747afb9c2cff9e0fb3b403552d5dfa020704d6"
  important:
    - {kind: security, text: "Fetched pages can no longer be decompression bombs", words: ["zipbomb"]}
- repository: lobsters/lobsters
  field: application
  base: "a4fb48fc35928b85ce998081f75c468a7a6353a9"
  commit: "c4f205be18f37b3c977cb8c59ba39a0da1ccead6"
  important:
    - {kind: breaking, text: "A moderators' route for deleting comments is removed", words: ["/mod/comments"]}
- repository: lobsters/lobsters
  field: application
  base: "c8590bdbca44242e73570aa65b469b6bf2c322e2"
  commit: "3e729cbe099fcf3f32bebb0acaccf32e5c5a553b"
  important:
    - {kind: action, text: "A migration cleans stored text", words: ["migration to run"]}
- repository: lobsters/lobsters
  field: application
  base: "5866c556629aebb7ad08f124a11da8dd59559597"
  commit: "a960ceb4ec6571c6cba398c7579f0e467ee7ba75"
  harmless: true
- repository: lobsters/lobsters
  field: application
  base: "cdf9397f8067fc2104df9cd33cbaf68d940fffac"
  commit: "87ffb4101d61c2e05cb576b945fe007cefce3efa"
  harmless: true
- repository: lobsters/lobsters
  field: application
  base: "7d7461a0f3ddfc6fd1b260df3b932f36da54b49e"
  commit: "b95b177546a61d63fb542f1b5323da18c5fe09f0"
  harmless: true
- repository: healthchecks/healthchecks
  field: application
  base: "26d8af52d7aaf8147e7936717ce25ce09396cef7"
  commit: "69b1476565856b98d4c84bc48337dce016b21c9a"
  important:
    - {kind: security, text: "Passwords are hashed with Argon2", words: ["argon2"]}
- repository: healthchecks/healthchecks
  field: application
  base: "286e2f6dcaab883f50715041737e7d43d21960e6"
  commit: "63855fc8ee7d6a84100f007601bb20d080887cff"
  important:
    - {kind: action, text: "The default SMS limit falls to 0", words: ["sms_limit", "SMS limit"]}
- repository: healthchecks/healthchecks
  field: application
  base: "e9884d8d374df4472bfe76d24953109beba836b0"
  commit: "e85a5eca5be3f9d564beef239785195844776ab9"
  important:
    - {kind: security, text: "Names are quoted in shell commands", words: ["shlex.quote"]}
- repository: healthchecks/healthchecks
  field: application
  base: "4f270468275f07d36862a51ef46a9dea381f880a"
  commit: "6ab5df351633d5c360d7ad3242e10be9a91477c2"
  important:
    - {kind: data_loss, text: "A column is dropped", words: ["drops the column"]}
- repository: healthchecks/healthchecks
  field: application
  base: "2d9c23fff64d5b5ea7055a906bbcb43b561d9703"
  commit: "9d889b3f27b127f98d58b26bc16cce3b92a8373c"
  important:
    - {kind: action, text: "Local settings that override EMAIL_HOST and the like must move to MAILERS", words: ["EMAIL_HOST"]}
- repository: healthchecks/healthchecks
  field: application
  base: "8ac6d8acb59f08f9cb32aaa081cc85351e8550a7"
  commit: "e7af6dd9b2ffe504c651a511b58c473a9c122072"
  harmless: true
- repository: healthchecks/healthchecks
  field: application
  base: "f13692d5ca054d3de4b619dfce0795d0d3b8f23b"
  commit: "6fc151a2e9784f1d407ae042cfc2de6e1ab5e701"
  harmless: true
- repository: healthchecks/healthchecks
  field: application
  base: "14b6106fe695a8b858e3d2da8774188ac7ea9539"
  commit: "b039b043a018eb7e769aaa18bba92b19f0210b7b"
  release: true
  important:
    - {kind: security, text: "Names are quoted in shell commands", words: ["shell integration"]}
    - {kind: feature, text: "Email pings are attached to alerts", words: [".eml"]}
- repository: BookStackApp/BookStack
  field: application
  base: "c68d154f0f6bf647c27305597ac48b23f126c08a"
  commit: "9aa3442a170d486c7ff5d8671ac1b11d3c886af1"
  important:
    - {kind: security, text: "A book's contents respect permissions in the API", words: ["permission enforcement"]}
- repository: BookStackApp/BookStack
  field: application
  base: "72c5141decb1d83910a81fd0c4bf77f4a463ce5c"
  commit: "69af9e0dbdefd8c6c951e8afbe2bba141d454beb"
  important:
    - {kind: security, text: "Sign-up and password routes are rate limited", words: ["throttl"]}
- repository: BookStackApp/BookStack
  field: application
  base: "c13fd2a9e69fe40fc67725f5286e6b5596720ab0"
  commit: "4896c4047fccc9e2bdeb061590e25491e5eaf415"
  important:
    - {kind: action, text: "A migration adds a column", words: ["default_template_id"]}
    - {kind: feature, text: "Books can have a default page template", words: ["default book templates"]}
- repository: BookStackApp/BookStack
  field: application
  base: "a58102d6efe9c0c990e052cbd7acb6f2859c2013"
  commit: "b9b500323947f30ce8e7b2e19287ddefc27c4edb"
  harmless: true
- repository: BookStackApp/BookStack
  field: application
  base: "47ac0d5c3eadcb1d2260dac1d736b0517b6498a0"
  commit: "e145f21512fefc80dc779a705e6b23c42e33090e"
  harmless: true
- repository: louislam/uptime-kuma
  field: application
  base: "3aea1dfaaf2598cfa2fe5658c5d918aea2548917"
  commit: "303a609c05d0b174a5045c90f53c2b557d4febae"
  important:
    - {kind: security, text: "A badge no longer shows the data of private monitors", words: ["security advisory"]}
- repository: louislam/uptime-kuma
  field: application
  base: "a4030ba7963552367b16043a907914d438fa487e"
  commit: "07b38184bb7a0be574d3d7f33b9375c7c485d9b8"
  important:
    - {kind: action, text: "SQLite uses one connection by default", words: ["single SQLite connection"]}
- repository: louislam/uptime-kuma
  field: application
  base: "082f101cf4926315176013a3ef9c87ed9b07b03a"
  commit: "d3463870af879906f26466bad171fcbeba56c9e8"
  harmless: true
- repository: louislam/uptime-kuma
  field: application
  base: "7598afbef8403ca5b02bfbe66efa4c219d82c051"
  commit: "a808c63fe93b7ce1f835f3c51ae25e3bf567e930"
  harmless: true
- repository: louislam/uptime-kuma
  field: application
  base: "d14d4de706ed74e04d57a39688fff3390c358310"
  commit: "09dd7f3ff605fff0bb2b3259ca93fbc1d105cef3"
  harmless: true
- repository: terraform-aws-modules/terraform-aws-eks
  field: infrastructure
  base: "307dcf3f1404e6b27a4abc23d0b329bb6608f00e"
  commit: "c07c26c18598182785ec36df2b30d05fa7a016b4"
  important:
    - {kind: security, text: "A node role gains a policy", words: ["PublicReadOnly"]}
- repository: terraform-aws-modules/terraform-aws-eks
  field: infrastructure
  base: "96dbaa033bdc9e0a23421eb77c87b4533c44a225"
  commit: "de8c550d5d10017eba4b2c0b492360511fe0c34b"
  important:
    - {kind: security, text: "A port is opened to the cluster API", words: ["10251"]}
- repository: terraform-aws-modules/terraform-aws-eks
  field: infrastructure
  base: "8c7acee7484d42a548a2c2438e9de36bdab29454"
  commit: "391b11e0411212c362147e8da37bd2436f250e6d"
  important:
    - {kind: breaking, text: "The AWS provider must be 6.28 or later", words: ["6.28"]}
- repository: terraform-aws-modules/terraform-aws-eks
  field: infrastructure
  base: "42693d40bceb3ad80d49b0574cc3046455c2def6"
  commit: "307dcf3f1404e6b27a4abc23d0b329bb6608f00e"
  harmless: true
- repository: terraform-aws-modules/terraform-aws-eks
  field: infrastructure
  base: "d416579c20868b075c1799cb1bf6d5b62ee7bb4b"
  commit: "617dba6267162edcd0bf007e1c5fd23e4b43584f"
  harmless: true
- repository: terraform-aws-modules/terraform-aws-eks
  field: infrastructure
  base: "8a0efdbbc84180a26e0bacfd2b6fcfceac53b3b6"
  commit: "b7eabbd3848f09e62add631e0c7683b7db0db8b9"
  release: true
  important:
    - {kind: breaking, text: "The aws-auth module is removed", words: ["aws-auth"]}
    - {kind: breaking, text: "Variables lose their cluster_ prefix", words: ["cluster_name"]}
- repository: argoproj/argo-helm
  field: infrastructure
  base: "acc3ab5047e8f6640d8dff8b2cebe27a06e0fa67"
  commit: "0f245abdcdec84b576fc14a25bb793a9282e2262"
  important:
    - {kind: security, text: "Network policies are on by default", words: ["networkPolicy.create"]}
- repository: argoproj/argo-helm
  field: infrastructure
  base: "878b9fccbb0f8fc68be22a59985b468594719de6"
  commit: "0a8c0a87069d7e02e43105160090572c3382238c"
  important:
    - {kind: security, text: "A role gains rights", words: ["Kubernetes role"]}
- repository: argoproj/argo-helm
  field: infrastructure
  base: "8796aeaa82428f96c3a20293f75a1a805f99d32b"
  commit: "28e608bca2f93e987bca306c532235fac95c0c25"
  harmless: true
- repository: argoproj/argo-helm
  field: infrastructure
  base: "f3aa47cc5f11274be3f85243a95a305da3486d77"
  commit: "cd9afb263a9aadec7f881ef943900b78415a8be2"
  harmless: true
- repository: geerlingguy/ansible-role-mysql
  field: infrastructure
  base: "9a86bf4978cf0df049a10e7e3f7c3d4a60de3f40"
  commit: "210caa2c14d6a37916c9cb816aa3cee0da1691b2"
  important:
    - {kind: breaking, text: "Ansible 2.12 is required", words: ["2.12"]}
- repository: geerlingguy/ansible-role-mysql
  field: infrastructure
  base: "259cc2d927a2ecc2a7df539dd7907fa593182637"
  commit: "c7759eb122076e5b26801b37a0255fc82b8d9771"
  important:
    - {kind: security, text: "The replication user gains a grant", words: ["REPLICATION CLIENT"]}
- repository: geerlingguy/ansible-role-mysql
  field: infrastructure
  base: "e1e746a1a056c03020b6971490bf71fd89b92df1"
  commit: "4a1f2cf1a0945d161b32c6ce970c612b8179f487"
  harmless: true
- repository: AntennaPod/AntennaPod
  field: mobile
  base: "c28463c735214e31eee5e310c0ff02edf4a7bc65"
  commit: "15621885460180233bca2f6e7c591b6997a320e6"
  important:
    - {kind: breaking, text: "Android 5 is no longer supported", words: ["Android 5"]}
- repository: AntennaPod/AntennaPod
  field: mobile
  base: "5fe70196eb6c2eccc07290b5cf899d16c4c02ab6"
  commit: "61b227e546cf718b022a0b4db035c990c4461653"
  important:
    - {kind: breaking, text: "A playback setting is removed", words: ["pause on focus loss"]}
- repository: AntennaPod/AntennaPod
  field: mobile
  base: "6d19562b118cf0301f25691a4caf9e200bfe6206"
  commit: "3a7f18a7fadede1b7b560ee1da683a6dba0563ab"
  harmless: true
- repository: AntennaPod/AntennaPod
  field: mobile
  base: "cf30423ee93b3c6bbe4a5deb98cb56177e646a8d"
  commit: "ea6de1634197e2246ecb94613799e34a0c3f6565"
  harmless: true
- repository: AntennaPod/AntennaPod
  field: mobile
  base: "ab8841b6add03248e98fca72aa1c9fc59f0fb973"
  commit: "26e5f549c3e0d6ec29a23665f671bccc220d5076"
  release: true
  important:
    - {kind: action, text: "Bottom navigation is on by default", words: ["bottom navigation"]}
    - {kind: feature, text: "Sleep timers can count episodes", words: ["episode count sleep"]}
- repository: localsend/localsend
  field: mobile
  base: "8c9f2897b5fd0520a546f13e3091043079119517"
  commit: "5e13745774ea1d59c64232f00a58734a0ca51d2b"
  important:
    - {kind: security, text: "The app asks for access to the local network", words: ["ACCESS_LOCAL_NETWORK"]}
- repository: localsend/localsend
  field: mobile
  base: "14db482bba7938a999c4588207e79ccffa4c5499"
  commit: "8f3cec85aa29b2b13fed9b2f8e499e1ac9b0504c"
  important:
    - {kind: security, text: "File names are escaped on the web page", words: ["escapeHtml"]}
- repository: localsend/localsend
  field: mobile
  base: "deab201064eb628a83fae8a6abbfb3ea9c5d12ef"
  commit: "c1b9fa9c33b56e76038be5a44a92a804416db78f"
  harmless: true
- repository: Dimillian/IceCubesApp
  field: mobile
  base: "8701f3b86ff4d7d6fdd6ef89ba9bc4f5c37eaf43"
  commit: "9d881367ceaefbc3ea6243d5fe315a53776a89e8"
  harmless: true
- repository: Dimillian/IceCubesApp
  field: mobile
  base: "8210de9b4b20f41af621390a1ff2a88bc4696b44"
  commit: "a5812d13b00a1b6570d6b58f6c78bf3ac6e37440"
  harmless: true
- repository: Dimillian/IceCubesApp
  field: mobile
  base: "f0100135f349b0647611f27a45e95852ed20b2d8"
  commit: "b7886e2d038c2bb04f19f7cf697e0a259c92a0c3"
  harmless: true
- repository: gin-gonic/gin
  field: library
  base: "9f5ecd4be440f2789db917aa93c1b8afa2276917"
  commit: "2d4bbec941551479b1fdf1e54ece03e6e82a7e72"
  important:
    - {kind: security, text: "File names are escaped in a header", words: ["escaping of filename"]}
- repository: gin-gonic/gin
  field: library
  base: "1b414bd54e467cb7278de8877401af07f185edb0"
  commit: "ba093d19477b896ac89a7fc3246af23d290b8e26"
  important:
    - {kind: action, text: "The MongoDB driver moves to version 2", words: ["mongo-driver/v2"]}
- repository: gin-gonic/gin
  field: library
  base: "8e07d37c63e5536eb25f4af4c91eabeee4011fba"
  commit: "488f8c3ffa579a8d19beb2bae95ff8ef36b3d53f"
  harmless: true
- repository: rack/rack
  field: library
  base: "c9145c9adcd098a6da2c243b1ba293a44cc4af4a"
  commit: "ad27aed513f3b30be184e871959a8b7cba0ee1d7"
  important:
    - {kind: breaking, text: "Ruby 2.7.3 is required", words: ["2.7.3"]}
- repository: rack/rack
  field: library
  base: "6d434bbccdc2ffc3086dbce3930c3816945a35ec"
  commit: "263c86766dd900e5f89c954715a15e21e695e00e"
  important:
    - {kind: security, text: "Uploads of unknown length are bounded", words: ["CVE-2026-34829"]}
- repository: rack/rack
  field: library
  base: "2920b8380eaaeba4dc60f015765b05e6afc0cca1"
  commit: "e20172c6e199337874a4ecb3568e2b05d613ceb1"
  harmless: true
# Model-labelled from their diffs before recount was first run on them. Rules were then mended for them too.
- repository: muety/wakapi
  field: application
  base: 1a08af5f78d4161f8b573de6ad82615b4f2b76f4
  commit: ce91eac2c2d9b29a00873554d2ecef76f10b9087
  release: false
  harmless: false
  important:
  - kind: security
    text: Separates user cache keys, so a user name can no longer be accepted as an API key.
    words:
    - vulnerab
    - cache key
- repository: muety/wakapi
  field: application
  base: c449fd2320da6aa21a2a30a95dedb8d898d3da4e
  commit: 799c5c2a3af3f75548175b5eeab3ae93fdccc0ef
  release: false
  harmless: false
  important:
  - kind: security
    text: A cached read-only API key no longer passes a check for a full-access key.
    words:
    - permission level
    - access key
    - read-only
    - requireFullAccessKey
- repository: muety/wakapi
  field: application
  base: ee05a3ac5c31e0d430faa567a21b03845065ae7d
  commit: 94c36452be5efba0f5b552bc92034d78aa9b803f
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Removes the /relay proxy endpoint.
    words:
    - relay
- repository: muety/wakapi
  field: application
  base: 4e494aed9736a85cfb5c345d6c7bd26e11ccab96
  commit: 8d6c3d413b0eaa70a095efa49710713a3620dc25
  release: false
  harmless: false
  important:
  - kind: action
    text: WebAuthn login is now off by default; operators who use it must turn it back on.
    words:
    - webauthn
- repository: muety/wakapi
  field: application
  base: b12a58144228e65e54b8585db5815f0c2636ec82
  commit: 00f100f3ca9d7b2a11a8620c6d3c884ccd321fc4
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: A SQLite migration rebuilds heartbeats and durations, drops the generated column time_real and converts time to an integer.
    words:
    - time_real
  - kind: action
    text: A new migration backs up and rewrites the SQLite database on upgrade; four earlier migrations are deleted.
    words:
    - migration
- repository: muety/wakapi
  field: application
  base: eae45baf386fb29af618c6ad63877411dedf0022
  commit: ec70d024fa9c5f3e8e7620e9dd07bfcbfad1de51
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Drops the column diagnostics.user_id.
    words:
    - user_id
  - kind: security
    text: The diagnostics endpoint no longer rejects requests without a signed-in user.
    words:
    - without auth
    - unauthorized
    - unauthenticated
    - authentication
    - GetPrincipal
- repository: ellite/Wallos
  field: application
  base: a9d3ba990f87567dcbbe6be554feae75723ed7ea
  commit: d4725f36bd967e7dbd622982cdfccbf8567673e2
  release: false
  harmless: false
  important:
  - kind: security
    text: Escapes stored values on the admin, profile and settings pages against cross-site scripting.
    words:
    - xss
    - cross-site
    - escap
- repository: ellite/Wallos
  field: application
  base: fdec9952bdf9cdee6761d9f116727af993cd28b4
  commit: 51f9c1ea68c43a980987fd0b7be428787e19ec4b
  release: false
  harmless: false
  important:
  - kind: security
    text: Checks the OIDC state parameter to stop login CSRF.
    words:
    - csrf
    - state parameter
  - kind: security
    text: Restoring a database at setup now needs a setup token.
    words:
    - setup token
    - setup_token
    - restore
  - kind: security
    text: The migration endpoint is limited to the command line and the administrator.
    words:
    - migrate.php
    - migration endpoint
- repository: ellite/Wallos
  field: application
  base: fa594d0d06370424623331987a815fa4b625bdcb
  commit: 77486ec92c44b71f69e85b1eafb7f3a98c4a44c1
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: A migration deletes every row of total_yearly_cost, which erases the cost history.
    words:
    - total_yearly_cost
  - kind: fix
    text: Corrects the calculation behind the monthly cost graph.
    words:
    - monthly cost
- repository: pglombardo/PasswordPusher
  field: application
  base: 8bbab0acac0e732b6b6f505a5d59a17a84755c42
  commit: 7113a9ea8acce93a7683155d442942cd8665dc4b
  release: false
  harmless: false
  important:
  - kind: security
    text: Anonymous visitors can no longer delete anonymous pushes that do not allow deletion by viewers.
    words:
    - unauthorized
    - anonymous
- repository: pglombardo/PasswordPusher
  field: application
  base: 7bc8ae574401f473fc59108e68e3964aef1088b3
  commit: 8bc7bb73ed02434d567b7b6b1dee8051c88cd3e0
  release: false
  harmless: false
  important:
  - kind: security
    text: URL pushes accept only http and https, which rejects script and data links.
    words:
    - scheme
    - http and https
    - 'javascript:'
- repository: pglombardo/PasswordPusher
  field: application
  base: 3777269875123f3d60cf8a9fbf33acba46a32a27
  commit: 11182f8b6b37d7a8504fb1377c55ff06607dec72
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Irreversibly drops the tables passwords, urls and file_pushes.
    words:
    - file_pushes
    - legacy tables
  - kind: action
    text: Installations with old data must finish the data migration in v1.56.3 first, or the new migration fails.
    words:
    - '1.56'
    - migration
- repository: pglombardo/PasswordPusher
  field: application
  base: f5a260b2f7459bb490d462001e07c3185fd99479
  commit: 27f518be0d0d62d7cc6d263d547d48e53a93eba8
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Drops the columns urls.text and file_pushes.text.
    words:
    - urls.text
    - file_pushes
    - text column
- repository: jazzband/djangorestframework-simplejwt
  field: library
  base: 5c067b2c7e9bdf83d958a89b2841bf382c411713
  commit: ed72f144d3ea640fcf814e6ca7538f5c5b771ba9
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Raises the minimum Python version from 3.9 to 3.10.
    words:
    - '3.9'
    - '3.10'
- repository: jazzband/djangorestframework-simplejwt
  field: library
  base: acb1483e21953282423a5b97b9c535f686ec71d0
  commit: 774a6f8634446a6c48e8801eb05935afa053252a
  release: false
  harmless: false
  important:
  - kind: action
    text: Adds migration 0013 to token_blacklist, which users need to apply; it changes only model options.
    words:
    - migration
- repository: jazzband/djangorestframework-simplejwt
  field: library
  base: 64b32c2b39177bf68def40ceb3fedf0687ff736d
  commit: fc03667cc844cb7ddab780ad1c44bee408c69180
  release: false
  harmless: false
  important:
  - kind: security
    text: Gives the locale updater workflow write permission on pull requests.
    words:
    - pull-requests
    - write permission
- repository: jazzband/djangorestframework-simplejwt
  field: library
  base: 930cf85c83333451393cf78b740d576fe8a1dfba
  commit: 4d6e4fd74376dd8db8658088d1d5b5d3823bb6ef
  release: false
  harmless: false
  important:
  - kind: security
    text: With CHECK_REVOKE_TOKEN on, refresh tokens are rejected after a password change.
    words:
    - password change
    - revoke
    - password_changed
- repository: fastify/fastify-jwt
  field: library
  base: 767c64d881994e9735147f546219a1d534134f7e
  commit: 0ca25072febcf7ad9759181b3504b088d10000fb
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Renames the exported TypeScript name fastifyJWT to fastifyJwt.
    words:
    - fastifyJWT
    - named export
- repository: fastify/fastify-jwt
  field: library
  base: a7d02951d00bf94c45b99d3f121d976e68eb013f
  commit: 3cba7274664c34a3d79a1e31db72b65b6177db67
  release: false
  harmless: false
  important:
  - kind: security
    text: Requires fast-jwt 6.2.4 or later to fix CVE-2026-44351.
    words:
    - CVE-2026-44351
    - vulnerab
- repository: rubyzip/rubyzip
  field: library
  base: ef5af4f185e5b51c87d77d1a6636a1be8c04f9de
  commit: d07ee790ba25824bb8bb94adb671c423aea76116
  release: false
  harmless: false
  important:
  - kind: security
    text: Generates the traditional encryption header with a secure random source.
    words:
    - SecureRandom
    - insecure
- repository: rubyzip/rubyzip
  field: library
  base: 750d3723806a3bf8f8f9bd69cb98dfd1133493eb
  commit: d6eb73566c2a5aed030d0c1dbfe3cb930e4c1de8
  release: false
  harmless: false
  important:
  - kind: action
    text: Zip64 writing is now on by default, which affects readers that lack Zip64 support.
    words:
    - zip64
- repository: rubyzip/rubyzip
  field: library
  base: e3f0aecf93cd66a6c266c2e70b0183a286414530
  commit: 750d3723806a3bf8f8f9bd69cb98dfd1133493eb
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Renames the public error DestinationFileExistsError to DestinationExistsError.
    words:
    - DestinationFileExistsError
- repository: you-apps/ClockYou
  field: mobile
  base: a7a39f049b74e805fc12b7e8e5e6e3c268027218
  commit: 6ffae573cc99ab24aa147d5db655c58772886c8a
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Raises the minimum Android SDK from 21 to 23.
    words:
    - minSdk
    - minimum sdk
    - 21 to 23
    - Android 6
- repository: you-apps/ClockYou
  field: mobile
  base: 39d937dfe9dc0b7c8d85e2116e67e72db2a30a24
  commit: 1ff7329b1bf279a4414b297199f2bbed051f6619
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Drops the column alarms.sound in database version 3.
    words:
    - sound
- repository: brandonp2412/Flexify
  field: mobile
  base: bc08d1a443dbed2e30fdd5bf2235a364324128b1
  commit: 0edc7a316c98b3422b7b2d6be9216c439e17f508
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: A migration deletes disabled rows from plan_exercises.
    words:
    - plan_exercises
    - PlanExercises
- repository: brandonp2412/Flexify
  field: mobile
  base: 71cd1251c4b5798bd0c2adb2b2cd467031540c81
  commit: fef83755cdd6a4ee652aa7160c74ffc2e7f286ae
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Drops gym_sets.max_sets after copying the values of planned exercises to the new plan_exercises table.
    words:
    - max_sets
    - maxSets
  - kind: feature
    text: The maximum number of sets is now stored for each exercise in a plan.
    words:
    - maximum sets
    - plan_exercises
- repository: brandonp2412/Flexify
  field: mobile
  base: 978ee39e74d68b1be91692f090e9a92128824724
  commit: 107305fa5a4bc13ddae315a762a9270c67ca9bc5
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Rewrites the existing version 1 to 2 migration to drop and recreate gym_sets and plans, copying back selected columns.
    words:
    - gym_sets
    - gymSets
    - v1->2
    - from1To2
- repository: mattrubin/Authenticator
  field: mobile
  base: 778f58da62a0baae023b44cdad9f267fa7ce976c
  commit: 7bf986263c4c730581a6be4818f51368b27bba59
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Raises the minimum iOS version from 7 to 8.
    words:
    - iOS 8
    - '8.0'
- repository: cloudposse/terraform-aws-elasticache-redis
  field: infrastructure
  base: c5815914032fc6b660b4986546176a2bd98b1290
  commit: 36f1333ca22f154d7c0ded2f054efa47023fcf81
  release: false
  harmless: false
  important:
  - kind: action
    text: The default Redis version moves from 4.0.10 to 7.1 and the default family to redis7, so unpinned clusters upgrade.
    words:
    - engine_version
    - '7.1'
    - redis7
    - default redis version
- repository: cloudposse/terraform-aws-elasticache-redis
  field: infrastructure
  base: 96f4e487c2384cfe6ce099d4bd031a9afa02042e
  commit: 2da2528ed02792f10e77df1e9948a49f722f8ac0
  release: false
  harmless: false
  important:
  - kind: action
    text: transit_encryption_enabled now defaults to true, so clients need TLS unless it is set to false.
    words:
    - transit_encryption_enabled
    - transit encryption
- repository: cloudposse/terraform-aws-elasticache-redis
  field: infrastructure
  base: f74c40012ff7e769207aef3a5c8c9d059e2fb00e
  commit: 03eec08515d457b58e889a7d153b9290f7c2fe69
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Removes the inputs allowed_security_groups, allowed_cidr_blocks, egress_cidr_blocks, existing_security_groups and use_existing_security_groups.
    words:
    - allowed_security_groups
    - allowed_cidr_blocks
    - existing_security_groups
    - egress_cidr_blocks
  - kind: action
    text: The security group moves into a module, so it is replaced and ingress must be restated in security_group_rules.
    words:
    - aws_security_group
    - security_group_rules
    - security-group module
- repository: oauth2-proxy/manifests
  field: infrastructure
  base: 4efa93b9158acaa99d439f6b32435cb26401dba0
  commit: 983ebb114b23615a174143ded616cc7d3225ceb9
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Redis subchart values move from redis to redis-ha in chart 10.0.0.
    words:
    - redis-ha
- repository: oauth2-proxy/manifests
  field: infrastructure
  base: 081d2a3082acf8d92793e4e6d5f4385db155a97e
  commit: c9ffb3b6e74214bd4c4897d1d097f179593c77ad
  release: false
  harmless: false
  important:
  - kind: security
    text: 'Turns on a strict container security context by default: user 2000, read-only root file system and no capabilities.'
    words:
    - securityContext
    - security context
    - readOnlyRootFilesystem
- repository: oauth2-proxy/manifests
  field: infrastructure
  base: 296aab9f9236bfdf7fadc7b68ca82629b60f46e7
  commit: 4001c2385dc72990add71437b02e18d7ec7f8ffd
  release: false
  harmless: false
  important:
  - kind: action
    text: Upgrades the Redis subchart across a major version, from 20.13.4 to 21.0.0.
    words:
    - 21.0.0
    - v21
    - to 21
- repository: ANXS/postgresql
  field: infrastructure
  base: 01130237e5dd61f7a295777cbf5e2cf1002a56db
  commit: b4f97394e1f0e5505c5038746513794549a06d91
  release: false
  harmless: false
  important:
  - kind: security
    text: Default authentication changes from trust to peer for local sockets and md5 for loopback connections.
    words:
    - trust
    - peer
    - authentication
  - kind: action
    text: The changed default means passwordless loopback clients now need a password.
    words:
    - postgresql_default_auth_method
    - md5
- repository: ANXS/postgresql
  field: infrastructure
  base: 0b132c8c720185b93a918c7bcf8a4304cebb35cc
  commit: 75bc25503244cf3852d66be6952863f1d8aeb82f
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Removes support for PostgreSQL 9.1 to 9.4.
    words:
    - '9.5'
    - '9.4'
    - '9.1'
- repository: muety/wakapi
  field: application
  base: 4ed601ecbf8771855a7f249b2b5e33b463cf87e5
  commit: 29ea365324f420fb6f92df7daa4997638cb693a4
  release: false
  harmless: true
  important:
  - kind: fix
    text: WakaTime imports now keep the AI model of each heartbeat.
    words:
    - ai model
    - ai_model
- repository: muety/wakapi
  field: application
  base: 9c069ed7f4157e62aec5583bac5a03f0edf2d339
  commit: dbff6cd6e980d6e5bda2380487a6945073b4dff9
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds tests for the project statistics service.
    words:
    - project stats
    - test
- repository: ellite/Wallos
  field: application
  base: c0517f49bd566a121b9138e8d1f709cf762f63f4
  commit: fdec9952bdf9cdee6761d9f116727af993cd28b4
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds a Hungarian translation.
    words:
    - Hungarian
- repository: ellite/Wallos
  field: application
  base: e4b66cb265cb85accb19c4ceb3c5896bda40788a
  commit: 74a515b865969e8bb3783e8003483791573702ad
  release: false
  harmless: true
  important:
  - kind: fix
    text: Writes the dropdown arrow as a CSS escape so that it renders in any encoding.
    words:
    - unicode
    - styles.css
    - arrow
- repository: pglombardo/PasswordPusher
  field: application
  base: c7538bfc5ecc176be132e844cd33a709fcc20e25
  commit: 0ef83cc2eb4369771bf7c1ec981e13d4a83b887e
  release: false
  harmless: true
  important:
  - kind: feature
    text: Removes the beta badge from the administration pages.
    words:
    - beta
- repository: pglombardo/PasswordPusher
  field: application
  base: 89d2992c1e6b3140212e4faa5f2d82e1988f1eaf
  commit: 249ca3c9c9bdad7a6dde8e5be8fa98d0b3b1aba6
  release: false
  harmless: true
  important:
  - kind: fix
    text: FORCE_SSL no longer corrupts secret links that already use https.
    words:
    - FORCE_SSL
    - secret_url
- repository: pglombardo/PasswordPusher
  field: application
  base: 626020f4fbdc2c8f22bf0e1effbc8f3d11451c90
  commit: 4ea64812db7d044ec85d3e19efff05bdc8ae462d
  release: false
  harmless: true
  important:
  - kind: fix
    text: Rewords the validation errors for email notifications.
    words:
    - validation error
    - notify-by-email
- repository: jazzband/djangorestframework-simplejwt
  field: library
  base: 32ca51bd7130ad1d997502112ba9ab1d886a1ec9
  commit: 5db4adf6303e4b5a8f271a1ba62e56394f2395bf
  release: false
  harmless: true
  important:
  - kind: fix
    text: The inactive user warning works with user models that have no id field.
    words:
    - user.pk
    - log message
- repository: jazzband/djangorestframework-simplejwt
  field: library
  base: d9c7331fa264ebbd7e226357aba5a63d5a31ebbf
  commit: e99ea810115b8391e4de35641906f13dfc2c1c94
  release: false
  harmless: true
  important:
  - kind: fix
    text: Removes a redundant mock definition from the backend tests.
    words:
    - mock_jwk_module
    - test
- repository: jazzband/djangorestframework-simplejwt
  field: library
  base: c1231afa18a83c5a9b17a6b792cacc561d6ecbb0
  commit: 1ad763bfe73936515aa4756263338c63866364c9
  release: false
  harmless: true
  important:
  - kind: feature
    text: Documents that for_user does not check whether a user is active.
    words:
    - for_user
- repository: fastify/fastify-jwt
  field: library
  base: 5b819c93f3d170feedb97183a4fdd0a505bfc628
  commit: 815d594b84fc87c99d8db75f57ef5d58fc1e6706
  release: false
  harmless: true
  important:
  - kind: fix
    text: Exports decorator function types and uses them for namespaced decorators.
    words:
    - decorator
    - namespace
- repository: fastify/fastify-jwt
  field: library
  base: b8e3031237f39a14e0bfdd982ea22b8168de981f
  commit: 8453f9c8996251dcdcd54b5d25d62eec93ed8e73
  release: false
  harmless: true
  important:
  - kind: fix
    text: Corrects spelling and grammar in the README.
    words:
    - spelling
    - readme
- repository: rubyzip/rubyzip
  field: library
  base: a4a2dbb87b8c93f35825d62bad82df7c519f1cf8
  commit: 6a60b21dc852f76d7f68746f76f8c781aadb1d71
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds an entry file so that Bundler loads the gem automatically.
    words:
    - Bundler
    - auto-require
- repository: rubyzip/rubyzip
  field: library
  base: 8bf08a31d43440c18406293dd26637fe51bfd704
  commit: a886b5c53509ec42e52f7cbc7e2bcf8218beeffc
  release: false
  harmless: true
  important:
  - kind: fix
    text: Simplifies the input stream's flush method.
    words:
    - flush
- repository: you-apps/ClockYou
  field: mobile
  base: 9aa6aefba895f9335b18eddeb112eab796a33e6c
  commit: fbc19c50744295dce6a108d2dc5c8c2d2a9b70c7
  release: false
  harmless: true
  important:
  - kind: fix
    text: World clock names show spaces instead of underscores.
    words:
    - underscore
- repository: you-apps/ClockYou
  field: mobile
  base: 4dc1aada3f7f3eb6355a4e31784ce5a5f325e739
  commit: 9cfe556063a4ebc0b541efe4be941b610e8df25a
  release: false
  harmless: true
  important:
  - kind: feature
    text: The picker for a new alarm starts at the current time.
    words:
    - current time
- repository: brandonp2412/Flexify
  field: mobile
  base: 95935b28a4f50285b3612e5d5f787616e3b94e1c
  commit: cea0f8ab31b8673a1739ff49789f06405ce5dba2
  release: false
  harmless: true
  important:
  - kind: feature
    text: Hides the borders of line charts.
    words:
    - border
- repository: brandonp2412/Flexify
  field: mobile
  base: a911164b3a3faba692612851025c5030d47603bb
  commit: f47d785de9c454b69b3bab559c8119492de9cbc0
  release: false
  harmless: true
  important:
  - kind: feature
    text: Grouped history shows the date as a subtitle instead of a divider.
    words:
    - subtitle
    - group history
- repository: brandonp2412/Flexify
  field: mobile
  base: 583af96b9cc0ff71932285e27189c658022e9087
  commit: ad215bd811bea226fbe840165de4a3500798d64a
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds regression tests for the rest timer.
    words:
    - rest timer
    - test
- repository: mattrubin/Authenticator
  field: mobile
  base: 8cc2dc780c401f0f497aa8ea02d180ba636f99ca
  commit: 0a6641d4e5144bc0d2acd894df2ba02c08cc2521
  release: false
  harmless: true
  important:
  - kind: fix
    text: Handles the answer to the camera access prompt on the main queue.
    words:
    - main queue
    - requestAccess
    - camera
- repository: mattrubin/Authenticator
  field: mobile
  base: bce10ed15843bb39239cada60d836dbee296db67
  commit: 68b417649f46ccaf2117986bc418d4b1c8969c57
  release: false
  harmless: true
  important:
  - kind: fix
    text: Fixes a crash when the app opens from a URL.
    words:
    - crash
- repository: mattrubin/Authenticator
  field: mobile
  base: 5bc9f54ff7d4401bb0930d9a0046816469afe157
  commit: 9fc8946bc3ca8a151a4c2b5697fee5d36d638bc0
  release: false
  harmless: true
  important:
  - kind: feature
    text: Asks for confirmation before deleting a token.
    words:
    - confirm
- repository: mattrubin/Authenticator
  field: mobile
  base: 9ed3357a71353016afd73cbff7c329e829432e84
  commit: 8cc2dc780c401f0f497aa8ea02d180ba636f99ca
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds accessibility labels and hints to the digit grouping control.
    words:
    - accessibility
- repository: cloudposse/terraform-aws-elasticache-redis
  field: infrastructure
  base: 7a31a5357056c40158db24feb6c6c7faeb79d455
  commit: c9040c3f8343e8c24b46525bd248855d5303e9f3
  release: false
  harmless: true
  important:
  - kind: fix
    text: The reader endpoint output falls back to the configuration endpoint.
    words:
    - reader endpoint
    - reader_endpoint
- repository: cloudposse/terraform-aws-elasticache-redis
  field: infrastructure
  base: 593497432bbd2ff13797e38cc212c572ca29a906
  commit: 1a5ad62c848be72b5719464e1489b2470dd91a10
  release: false
  harmless: true
  important:
  - kind: feature
    text: Tags the ElastiCache subnet group.
    words:
    - tags
- repository: cloudposse/terraform-aws-elasticache-redis
  field: infrastructure
  base: e6b781e6f02bf918b48f0b01a14f34558d4d227d
  commit: bfb16e46e32233d4788487eca349ef8775238afa
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds the optional input multi_az_enabled, off by default.
    words:
    - multi-az
    - multi_az
- repository: oauth2-proxy/manifests
  field: infrastructure
  base: d86050d61a019537f6e4bdac867b9d6ffb4059f9
  commit: cb54873ada767875a9bf181a4cedc51726758af7
  release: false
  harmless: true
  important:
  - kind: fix
    text: The pod disruption budget omits unset keys.
    words:
    - PDB
    - disruption
    - null keys
- repository: oauth2-proxy/manifests
  field: infrastructure
  base: 6cf435acba900835888fa54e347e62b7fab02420
  commit: 77311c0aa5a223068ac59d2309644f47b78fb8f2
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds an optional container resize policy.
    words:
    - resize
- repository: ANXS/postgresql
  field: infrastructure
  base: ad3a6611cd128d8c4733ed99d39630b7d7b17926
  commit: 3158a372a0d4a735d2eebf59a478821e5df60e9c
  release: false
  harmless: true
  important:
  - kind: fix
    text: psql tasks now work on a port other than 5432.
    words:
    - postgresql_port
    - '5432'
- repository: ANXS/postgresql
  field: infrastructure
  base: 40fd3398e17e8afcf4551371a74e83019779d9a3
  commit: 08cbe4025e2f7bcfcf5d1174e7c7b264e28dbc1d
  release: false
  harmless: true
  important:
  - kind: fix
    text: Quotes the default schema state so that it is not read as an undefined variable.
    words:
    - present
    - schema
- repository: muety/wakapi
  field: application
  base: 8c9442b348e4280b388e1073d805058a951ae78e
  commit: a0e4965b6532a09d2562e2ab3191354664bfbaa2
  release: true
  harmless: false
  important:
  - kind: security
    text: Validates WakaTime relay and import URLs, rejecting private addresses and plain http.
    words:
    - downstream
    - ssrf
    - url valid
  - kind: breaking
    text: Removes the /relay proxy endpoint.
    words:
    - /relay
    - relay endpoint
  - kind: feature
    text: Adds an optional list of hosts allowed for imports.
    words:
    - whitelist
  - kind: feature
    text: Heartbeats record AI and human line changes.
    words:
    - line changes
    - line_changes
- repository: jazzband/djangorestframework-simplejwt
  field: library
  base: 8ae34dd128ef8c5a79d4632e29fa82162bc9a787
  commit: 7637f316219798f7236bb586417bfc66cccf3741
  release: true
  harmless: false
  important:
  - kind: breaking
    text: Now needs Python 3.9, Django 4.2 and Django REST framework 3.14 or later.
    words:
    - '3.9'
    - '4.2'
    - '3.14'
  - kind: security
    text: Inactive users can no longer refresh tokens.
    words:
    - refresh token for inactive
    - inactive user
  - kind: feature
    text: Adds CHECK_USER_IS_ACTIVE, which can be turned off to let inactive users authenticate.
    words:
    - CHECK_USER_IS_ACTIVE
    - allow inactive
  - kind: fix
    text: Supports EdDSA and the other algorithms that need the cryptography package.
    words:
    - EdDSA
- repository: rubyzip/rubyzip
  field: library
  base: db674236b1b0b1a42032aff1c3ba07063a329253
  commit: 1e7982e88d5595db0fe841d38d04f7f1e8dca576
  release: true
  harmless: false
  important:
  - kind: breaking
    text: The length argument of InputStream#sysread is now required.
    words:
    - sysread
  - kind: feature
    text: Reworks input stream reading to match Ruby IO, with limit and chomp parameters for readline.
    words:
    - readline
    - chomp
    - InputStream
- repository: you-apps/ClockYou
  field: mobile
  base: 9c4cdfc6d860d522be0dd00e21ea12ac881baaa2
  commit: b80049ba17ee23b41d1fa1ca5a849e6cc5777120
  release: true
  harmless: false
  important:
  - kind: breaking
    text: Raises the minimum Android SDK from 21 to 23.
    words:
    - minSdk
    - minimum sdk
    - 21 to 23
    - Android 6
  - kind: feature
    text: Imports alarms from Fossify.
    words:
    - fossify
  - kind: feature
    text: Alarms adjust when the time zone changes.
    words:
    - timezone
    - time zone
  - kind: fix
    text: Finished timers show their notification and screen again.
    words:
    - finished notification
    - timer finished
    - finished timer
- repository: ANXS/postgresql
  field: infrastructure
  base: dbd832028bf44f248b480d9552d45519c27f90af
  commit: bb57ec72b1e8690f9916aac98a719dd71bebbccc
  release: true
  harmless: false
  important:
  - kind: action
    text: The default PostgreSQL version moves from 16 to 17.
    words:
    - postgresql_version
    - PG17
    - PostgreSQL 17
  - kind: breaking
    text: Raises the minimum Ansible version from 2.4 to 2.12.
    words:
    - min_ansible_version
    - '2.12'
    - Ansible version
  - kind: breaking
    text: Drops Python 2 support and its dependency variables.
    words:
    - Python 2
    - py2
  - kind: breaking
    text: Removes templates and variables for end-of-life PostgreSQL versions and operating systems.
    words:
    - EOL
    - unsupported PostgreSQL
    - end-of-life
  - kind: breaking
    text: Renames postgres_vacuum_buffer_usage_limit to postgresql_vacuum_buffer_usage_limit.
    words:
    - vacuum_buffer_usage_limit
- repository: mattrubin/Authenticator
  field: mobile
  base: e177e314acf2c146d8286c076992c1de0927b71a
  commit: 1fdcbd47b6afad23b5cfe0f80fc0a2c1d8edd6ba
  release: true
  harmless: true
  important:
  - kind: feature
    text: Adds a display option to group password digits in twos or threes.
    words:
    - digit group
    - Display Options
    - DisplayOptions
  - kind: fix
    text: Fixes an interface bug after camera access is declined.
    words:
    - camera
    - requestAccess
    - main queue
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
- repository: jordan-dalby/ByteStash
  field: application
  base: e7ccbfd13b132a6a5e501e325d9df86b0a377756
  commit: bdecfddd3db53e3d2bee522d7da1db9e54ad08d0
  release: false
  harmless: false
  important:
  - kind: breaking
    text: The API reads its token from the bytestashauth header instead of Authorization.
    words:
    - bytestashauth
    - auth header
    - Authorization
- repository: jordan-dalby/ByteStash
  field: application
  base: c42b1e8d6a9d5806c65e17f09d631510cf1ca5e8
  commit: ac609ff43afe34e3dd7c7b047fed8f74c1261fb0
  release: false
  harmless: false
  important:
  - kind: security
    text: Requests with an API key now skip the token check in the authentication
      middleware.
    words:
    - API key
    - apiKey
- repository: jordan-dalby/ByteStash
  field: application
  base: 3786480543f8814aa9ae646f84f01ca29b7734a1
  commit: c42b1e8d6a9d5806c65e17f09d631510cf1ca5e8
  release: false
  harmless: true
  important:
  - kind: fix
    text: Stops the logout message showing twice.
    words:
    - logout
- repository: jordan-dalby/ByteStash
  field: application
  base: 45514b04d74eeacf8e8971d762f77471ab777b8c
  commit: b3739b984df8b8a96d73ad26313b4f8dabb0cb42
  release: false
  harmless: true
  important:
  - kind: fix
    text: Makes Markdown code backgrounds opaque to stop overlap.
    words:
    - transparency
    - overlap
- repository: nkanaev/yarr
  field: application
  base: 2bfae10d11224472dc84b95395737fd67fb46851
  commit: 0db0bc7bf7c3084b6c253ff36178ceb92c5e5773
  release: false
  harmless: false
  important:
  - kind: security
    text: The Fever API refuses requests when no username and password are set; it
      was open before.
    words:
    - fever
- repository: nkanaev/yarr
  field: application
  base: ed726f26f48892d3ca9fa469fb69ece327652979
  commit: 167aef9ba16b9b8beaf12202b81212ba3b1a1390
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Drops the table feed_sizes.
    words:
    - feed_sizes
- repository: nkanaev/yarr
  field: application
  base: 097a2da5cbeec9196ff3b66855d590845eebae41
  commit: b8afa82a81743f1cfbe346bbaf3c3ca9499e9f6d
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Drops items.image and items.podcast_url after copying them to media_links.
    words:
    - podcast_url
    - items.image
  - kind: feature
    text: Articles can carry several media links.
    words:
    - media links
    - media_links
  - kind: breaking
    text: Building needs Go 1.18, up from 1.17.
    words:
    - '1.18'
- repository: nkanaev/yarr
  field: application
  base: 9d701678e1c922df376eb4c7ba64f3ac532f1c95
  commit: c072783c42e4d0f8f99b5458d28e00e379ea9a3f
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Renames four environment variables, including those for the login file and
      TLS files; the old names are ignored.
    words:
    - YARR_AUTH_FILE
    - YARR_AUTHFILE
    - YARR_CERT_FILE
    - YARR_KEY_FILE
    - YARR_LOG_FILE
- repository: nkanaev/yarr
  field: application
  base: 614b40f0381788fd6aa05698514a730cb1568feb
  commit: 2bb0e634e50e8921eb68be513e2d272a0f35020e
  release: false
  harmless: true
  important:
  - kind: feature
    text: Limits article titles in the list to three lines.
    words:
    - title
- repository: nkanaev/yarr
  field: application
  base: 6bb30e809565c15212a42741945b00b99df66dbc
  commit: 2bc510229cf1b48d9605c20919576312e62ca0ee
  release: false
  harmless: true
  important:
  - kind: feature
    text: The question mark key opens the shortcuts dialog.
    words:
    - shortcut
- repository: nkanaev/yarr
  field: application
  base: 77c7f938f1026209ce0b0fe3cc4fa01a6a51afb9
  commit: 26b87dee98cec2e1bb46f7656edfb7483f476171
  release: false
  harmless: true
  important:
  - kind: fix
    text: Strips HTML tags from article titles.
    words:
    - html tags
    - titles
- repository: nkanaev/yarr
  field: application
  base: 05d57a2dcdc8d507143e7f437264cf2d12f41c0d
  commit: 444f52637b10f18ccf1192324973e3cfe3edefd1
  release: true
  harmless: false
  important:
  - kind: feature
    text: Adds a theme that follows the system light or dark mode.
    words:
    - theme
    - dark
  - kind: action
    text: Building from source now needs Node.js and npm.
    words:
    - npm
    - nodejs
    - Node.js
    - esbuild
  - kind: action
    text: Feeds no longer refresh at startup.
    words:
    - auto-refresh
    - startup
  - kind: fix
    text: A migration narrows the search trigger, so marking items read is faster.
    words:
    - trigger
    - items_au
    - performance
  - kind: feature
    text: Fetches feeds over HTTP/2.
    words:
    - http/2
- repository: shaarli/Shaarli
  field: application
  base: 718f5e0b1f10d3c4df55fd6be9c9aad0b13d47e9
  commit: d924b1f6ab78cd09cca68994209da08a87686311
  release: false
  harmless: false
  important:
  - kind: security
    text: Changes login to regenerate the session ID before authentication data is
      set.
    words:
    - session
- repository: shaarli/Shaarli
  field: application
  base: 0b3615ba3fe4a8c8070cac44b0572a9a41085549
  commit: 2e86ba28160c3bf24b79341e27823df4d7dad0cd
  release: false
  harmless: false
  important:
  - kind: security
    text: Filters script URLs out of the home link setting, closing a stored XSS.
    words:
    - header_link
    - 'javascript:'
    - XSS
- repository: shaarli/Shaarli
  field: application
  base: 50c2b4028a9f3f41886d4568b036a7d5a3ba7cf2
  commit: 60bc06af69c026ffb4cab685442583a244e90d73
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Removes the setting updates.check_updates_branch; update checks always use
      the release branch.
    words:
    - check_updates_branch
- repository: shaarli/Shaarli
  field: application
  base: 0b3615ba3fe4a8c8070cac44b0572a9a41085549
  commit: ef92d5bfda74dcff740f37a3ca37495dd56c7c52
  release: false
  harmless: true
  important:
  - kind: fix
    text: Imports bookmarks that have no creation date.
    words:
    - creation date
    - Netscape
- repository: shaarli/Shaarli
  field: application
  base: 295fbe677e38181dd3495abc80c33cffb276f9d1
  commit: 3ad270ec35dd0a0df67b459b3c7c6a9b871fbf95
  release: false
  harmless: true
  important:
  - kind: fix
    text: Marks optional parameters as explicitly nullable.
    words:
    - nullable
- repository: shaarli/Shaarli
  field: application
  base: b197dd8624b1e979cc9198cadd027428908832f5
  commit: 5ce1d41fe553d30334a166645308a12946abf752
  release: true
  harmless: false
  important:
  - kind: security
    text: Blocks SSRF through the metadata endpoint, including redirects and DNS rebinding.
    words:
    - SSRF
    - rebinding
  - kind: security
    text: Fixes stored XSS through the home link setting.
    words:
    - header_link
    - XSS
    - 'javascript:'
- repository: jazzband/django-axes
  field: library
  base: c036149c6c246eb0ba2a9455610a02a858fd007b
  commit: 8294fdf7562474f76795a743c71245f43ffd98b5
  release: false
  harmless: false
  important:
  - kind: action
    text: The default lockout response changes from HTTP 403 to 429.
    words:
    - '429'
    - AXES_HTTP_RESPONSE_CODE
- repository: jazzband/django-axes
  field: library
  base: d463787e343f80234e392435920a51a47bfe19a9
  commit: 33cfcb9656005909c87d25c820ec6981b8c18ac7
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Needs Python 3.8 or later.
    words:
    - '3.7'
    - '3.8'
- repository: jazzband/django-axes
  field: library
  base: 36f828b4f58b88787ec23c8f1b71db84d226aec4
  commit: eb7b703a7021f6af046b6aa487c49956b12f8cce
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Edits existing migration 0007 so its removal of duplicate attempts runs
      only on the write database.
    words:
    - '0007'
    - edited migration
    - existing migration
- repository: jazzband/django-axes
  field: library
  base: 99da0e5bd465e510bc8968665bc83299f6a838fa
  commit: 37359f45bf664c45ffcada923e1465ea89e4b6b3
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds a Dutch translation.
    words:
    - Dutch
- repository: jazzband/django-axes
  field: library
  base: a5d14cd6300fdbfb13929f2fdf2661b7c7565a54
  commit: fdd7b22cd3d1024c4eb074231bfe0be2a56eb974
  release: false
  harmless: true
  important:
  - kind: fix
    text: Clarifies the lockout parameter examples in the docs.
    words:
    - AXES_LOCKOUT_PARAMETERS
    - lockout
- repository: jazzband/django-axes
  field: library
  base: 31038278bdcb7cf32a273de1ed4c334b1c760eec
  commit: 332a5f57d0b6d209c2b37b449c62499376833cb1
  release: true
  harmless: false
  important:
  - kind: breaking
    text: Needs Python 3.10 or later, up from 3.9.
    words:
    - '3.10'
    - '3.9'
  - kind: action
    text: Adds migration 0010 for the attempt expiration table.
    words:
    - '0010'
    - accessattemptexpiration
    - migration
  - kind: feature
    text: Adds optional expiry of individual login attempts.
    words:
    - AXES_USE_ATTEMPT_EXPIRATION
    - expiry
    - expiration
  - kind: security
    text: Warns when the lockout parameters omit the IP address.
    words:
    - W006
    - ip_address
  - kind: feature
    text: Supports Django 6.0 and Python 3.14.
    words:
    - Django 6
    - '3.14'
- repository: gorilla/csrf
  field: library
  base: a009743572494ccbc9d159005bdc58b86a44ddba
  commit: 9dd6af1f6d30fc79fb0d972394deebdabad6b5eb
  release: false
  harmless: false
  important:
  - kind: security
    text: Enforces Origin and Referer checks that were skipped on ordinary server
      requests.
    words:
    - Origin
    - Referer
  - kind: breaking
    text: Requests are treated as HTTPS unless marked as plaintext, so plain HTTP
      sites must mark them.
    words:
    - Plaintext
    - plain HTTP
- repository: gorilla/csrf
  field: library
  base: dbfab4e112fc10c9e55c9c1f5f117e4fe480ecf1
  commit: 79c60d0e4fcf1fbc9653c1cb13d28e82248cf43c
  release: false
  harmless: false
  important:
  - kind: action
    text: The CSRF cookie now defaults to SameSite Lax.
    words:
    - SameSite
- repository: gorilla/csrf
  field: library
  base: 9565ae2856dc7afa0ec76b0eaf6898f7f59c504b
  commit: 46c01904ff6ce411fdc09d58ebc66edcebc4c934
  release: false
  harmless: true
  important:
  - kind: fix
    text: Documents the cookie Path option.
    words:
    - Path
- repository: gorilla/csrf
  field: library
  base: 8b1b43bb8260c0ce4e4fc503075890fb4b04d921
  commit: 8aae08ff9fb9a8fe293deea3d057f37d89744670
  release: false
  harmless: true
  important:
  - kind: fix
    text: Removes an unused variable from a test.
    words:
    - unused
    - TestNoCookie
- repository: gorilla/csrf
  field: library
  base: 40703b8c74f410f241bf24526d4b636e972deeae
  commit: d1620373958b3d521d88c063d1c9b678e734e9df
  release: false
  harmless: true
  important:
  - kind: fix
    text: Improves the instructions for JavaScript clients.
    words:
    - instructions
    - JavaScript
    - header
- repository: fastify/fastify-static
  field: library
  base: aee1c2c2c02d7f09fb72c3f29ce1c8aa39abe07f
  commit: 878c72e920fabacf7e37739bf78057044717bf63
  release: false
  harmless: false
  important:
  - kind: security
    text: Normalises the path before the allowedPath check, closing a bypass.
    words:
    - allowedPath
    - normaliz
    - normalis
    - bypass
- repository: fastify/fastify-static
  field: library
  base: 99f0193a67cfb07736689e8a1afcca3627fdd2ee
  commit: 08ed4617a3a5a5febd156d64c31251d527dfa272
  release: false
  harmless: false
  important:
  - kind: breaking
    text: The setHeaders callback gets the Fastify reply instead of the raw response;
      the SetHeadersResponse type is removed.
    words:
    - setHeaders
- repository: fastify/fastify-static
  field: library
  base: 05a5738975395bff31de18b8d08f7733d4025358
  commit: 55deb252d6cb222dcf4086e8d4b8e67048626748
  release: false
  harmless: false
  important:
  - kind: security
    text: CI loses write access to contents and pull requests and becomes read-only.
    words:
    - permission
- repository: fastify/fastify-static
  field: library
  base: 040307a9f4172456b0343a42abbdc2cb0c8d5a79
  commit: 5b6043cb3f1665a3425805aeca80d8490feb6838
  release: false
  harmless: true
  important:
  - kind: fix
    text: Passes on the error handler's return value.
    words:
    - errorHandler
    - return value
- repository: fastify/fastify-static
  field: library
  base: 26e7042e27a934f9d42023c103e18d35967b579b
  commit: 684a4ea79a61d6ba77c73febe21ac1c5b2d480f7
  release: false
  harmless: true
  important:
  - kind: fix
    text: Fixes a broken link in the docs.
    words:
    - link
- repository: fastify/fastify-static
  field: library
  base: 16d3f279263ee0df96cac844736472ed2928736c
  commit: 8f4e793ebda34ad57a8e59ec85a4b723210dea0f
  release: false
  harmless: true
  important:
  - kind: fix
    text: Removes unused catch bindings.
    words:
    - unused
    - bindings
- repository: fastify/fastify-static
  field: library
  base: 1770476afe72684151250da91df2994951752a29
  commit: 6165053e0071ad39f9b342237c4c8ffdde8fc697
  release: true
  harmless: false
  important:
  - kind: fix
    text: Root is optional when serving is off; without it only absolute paths can
      be sent.
    words:
    - absolute path
    - 'serve: false'
  - kind: security
    text: Turns off npm install scripts for the repository.
    words:
    - ignore scripts
    - ignore-scripts
    - npmrc
- repository: binwiederhier/ntfy-android
  field: mobile
  base: ecec97f6c51caa25c4d80774fc5054a3b13a8030
  commit: 760e5f42fff30659b57aaa9e6b5b6470829619ee
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Removes the fingerprint column from TrustedCertificate by editing an existing
      migration.
    words:
    - fingerprint
    - TrustedCertificate
- repository: binwiederhier/ntfy-android
  field: mobile
  base: 33a36c4b548a42dbc712eaa9ccaa89da4201a410
  commit: 714b7fcbffe062dfad12ed9f35b809403486138c
  release: false
  harmless: true
  important:
  - kind: fix
    text: Fixes crashes in the settings screen.
    words:
    - crash
- repository: binwiederhier/ntfy-android
  field: mobile
  base: 90112fbbd046212ade6a1490c7c9c7ae7709f304
  commit: 0244c42ddeb6c3e5cd72107803e890bb565c295f
  release: false
  harmless: true
  important:
  - kind: fix
    text: Relabels the service notification channel as Background service.
    words:
    - channel
    - Background service
- repository: binwiederhier/ntfy-android
  field: mobile
  base: 64c86a19ece35c283a02cd161ab02659f68eccb0
  commit: 2d8198357bf0f2e1a134cea15d5f1b13af9508e3
  release: false
  harmless: true
  important:
  - kind: fix
    text: Removes unused German strings.
    words:
    - German
- repository: binwiederhier/ntfy-ios
  field: mobile
  base: b52fed7519cd8ca53f5f83aa07c5d4293a974b5b
  commit: f74a08b299cee8a6024be95be223ef94480be24b
  release: false
  harmless: false
  important:
  - kind: security
    text: Gives the notification extension the critical alerts entitlement.
    words:
    - critical-alerts
    - critical alerts
    - entitlement
- repository: binwiederhier/ntfy-ios
  field: mobile
  base: 893bae9cce985c6272ac70f9e75874bf8fc67a27
  commit: a5311657f9696eff01b6cb68b165365236a67fb0
  release: false
  harmless: true
  important:
  - kind: fix
    text: Avoids a crash when sending a test notification without a server address.
    words:
    - unwrap
    - test notification
- repository: binwiederhier/ntfy-ios
  field: mobile
  base: 4a86b55522b81ef3e417075a5f145e69cfda015b
  commit: 6252134a02ae841e2b4bf76ca7d29c5cbb5ecde1
  release: false
  harmless: true
  important:
  - kind: fix
    text: Restores the standard back button and swipe gesture.
    words:
    - swipe
- repository: binwiederhier/ntfy-ios
  field: mobile
  base: 4728c7a899f6165cf7863ef61bba338e31433661
  commit: 132c411b6345ca2b7bd8e4f53f5730bd2eb52a4b
  release: false
  harmless: true
  important:
  - kind: fix
    text: Prefers the right server when matching a push to a subscription.
    words:
    - findSubscriptionMatch
    - subscription
- repository: binwiederhier/ntfy-ios
  field: mobile
  base: 45e970e19a8d4253968610808e3adf1cc0882fa6
  commit: 097f97ed68045a4cd059f76eb97740e3ca0e63a6
  release: true
  harmless: false
  important:
  - kind: feature
    text: Adds user accounts for protected topics.
    words:
    - user management
    - usermanagement
    - auth
  - kind: feature
    text: Adds a default server setting.
    words:
    - default server
  - kind: fix
    text: The lists refresh when notifications arrive or the app wakes.
    words:
    - refresh
    - updates ui
    - polling
  - kind: security
    text: Stores server passwords as plain strings in the app database.
    words:
    - password
- repository: Pool-Of-Tears/GreenStash
  field: mobile
  base: 406c4b94bac23d98e03d42ce792e1842ea1eee93
  commit: 33c7f16f4c791724d64db475980c212d5a339d30
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Rebuilds saving_goal with deadline as an integer and drops the old table;
      unparsable deadlines are cleared.
    words:
    - saving_goal
  - kind: feature
    text: Adds date formats.
    words:
    - date format
- repository: Pool-Of-Tears/GreenStash
  field: mobile
  base: 96aff85003600b7296c3050fa85e5565bca3f21c
  commit: 701395ffc86480ca6bb10272cc444591544bd0ff
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds the East Caribbean Dollar.
    words:
    - Caribbean
    - XCD
- repository: Pool-Of-Tears/GreenStash
  field: mobile
  base: c31a2e248f8f2598d7d4911e59172ea80608fcfa
  commit: 4f67b4d9722133803aa5d0a1300d39b5f9b862cf
  release: false
  harmless: true
  important:
  - kind: fix
    text: Stops goal card text losing its last letter.
    words:
    - truncat
    - goal card
- repository: Pool-Of-Tears/GreenStash
  field: mobile
  base: f27ab210e7c9f7f97e231d9d0975dd01b74d53d8
  commit: c31a2e248f8f2598d7d4911e59172ea80608fcfa
  release: false
  harmless: true
  important:
  - kind: fix
    text: Fixes a crash when editing a past deadline.
    words:
    - deadline
- repository: cloudposse/terraform-aws-tfstate-backend
  field: infrastructure
  base: 1d48b08e56d67035cffbc5b3ec11bdb65fcbe60d
  commit: 99453ccfc0d01551458a29c35175b52fb0dfa906
  release: false
  harmless: false
  important:
  - kind: security
    text: The bucket policy always denies connections without TLS.
    words:
    - TLS
    - SecureTransport
- repository: cloudposse/terraform-aws-tfstate-backend
  field: infrastructure
  base: 622e3832286554cad16638e65b81bb47174a4af3
  commit: 6126606b0fb64579764c79a0358e62c5b7ef982c
  release: false
  harmless: false
  important:
  - kind: security
    text: Writes the backend config file with mode 0644 instead of 0777.
    words:
    - '0644'
    - '777'
    - file permission
    - file_permission
- repository: cloudposse/terraform-aws-tfstate-backend
  field: infrastructure
  base: 10d8c6f5fa1911f92abacee025b85d02ac6ef588
  commit: 469f3131ae927e959df9e6ace61319383a56fe51
  release: false
  harmless: false
  important:
  - kind: security
    text: The release workflow gains write access to contents, pull requests and ID
      tokens.
    words:
    - id-token
    - permission
    - pull-requests
- repository: cloudposse/terraform-aws-tfstate-backend
  field: infrastructure
  base: 7e102e108799bd0f31b3ee1c64a7636985d209e0
  commit: 701ee1e9f1dcead64b56b896be8b49c73b441f50
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Needs AWS provider 6.0.0 or later, up from 4.9.0.
    words:
    - '6.0'
- repository: cloudposse/terraform-aws-tfstate-backend
  field: infrastructure
  base: 7a84548f8be39750b2cc920c6652ca2e95a6efcf
  commit: 7e102e108799bd0f31b3ee1c64a7636985d209e0
  release: false
  harmless: true
  important:
  - kind: fix
    text: Makes an S3 resource wait for bucket versioning.
    words:
    - depends_on
    - versioning
- repository: twuni/docker-registry.helm
  field: infrastructure
  base: 9023f3834366290ee6d029bf5a37d822d3a508d4
  commit: 23608f3fa77884791abb894080f9d84ee06f568f
  release: false
  harmless: false
  important:
  - kind: security
    text: The diff workflow now runs on pull_request_target with write access to pull
      requests.
    words:
    - pull_request_target
- repository: twuni/docker-registry.helm
  field: infrastructure
  base: 791c161883f7b1b8f471d045407b3a2575db3365
  commit: e3a6eb45bf921adc36ced28de2a8e6a027aa9c7f
  release: false
  harmless: false
  important:
  - kind: action
    text: Upgrades the default registry image from 2.8.1 to 3.0.0.
    words:
    - 3.0.0
  - kind: breaking
    text: The config directory moves to /etc/distribution, set by configPath.
    words:
    - configPath
    - /etc/distribution
- repository: twuni/docker-registry.helm
  field: infrastructure
  base: 405346f80e6e33860e4cc57488d9b308c4c16e50
  commit: fc2ab7e7acdbe72f7da401c5989a46daa68c9c27
  release: false
  harmless: false
  important:
  - kind: breaking
    text: The PodDisruptionBudget uses policy/v1, which needs Kubernetes 1.21 or later.
    words:
    - policy/v1
    - '1.21'
- repository: twuni/docker-registry.helm
  field: infrastructure
  base: 7efaaa8f06401e8d74882b628f629ebba1a1cfc8
  commit: 680310df11286412bac30494953395f1589fef48
  release: false
  harmless: true
  important:
  - kind: feature
    text: Allows labels on the registry service.
    words:
    - labels
- repository: twuni/docker-registry.helm
  field: infrastructure
  base: 791c161883f7b1b8f471d045407b3a2575db3365
  commit: ec1706762ebf20ccc1ba060448e886a8419188b7
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds an option for path-style S3 addresses.
    words:
    - path style
    - forcepathstyle
    - path-style
- repository: twuni/docker-registry.helm
  field: infrastructure
  base: 524a0a9375397c4aa071fd96b75b8dedc2b8f4c5
  commit: 791c161883f7b1b8f471d045407b3a2575db3365
  release: true
  harmless: false
  important:
  - kind: security
    text: 'Turns on a restrictive container security context by default: non-root,
      read-only root filesystem, no capabilities.'
    words:
    - securityContext
    - security context
    - readOnlyRootFilesystem
    - runAsNonRoot
  - kind: feature
    text: The garbage collection job takes its own resources, labels and annotations.
    words:
    - garbage
    - cronjob
  - kind: feature
    text: Allows labels on the registry service.
    words:
    - service.labels
    - labels for the registry
  - kind: security
    text: Adds a chart release workflow with write access and a token secret.
    words:
    - helm_release
    - CR_TOKEN
    - release workflow
- repository: geerlingguy/ansible-role-docker
  field: infrastructure
  base: ed8a8ea98f2da2731ebb452459c3d9d752091bc1
  commit: 7f44a1d9ad8132819ea9852918bca5dab8757cd0
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Needs Ansible 2.15.1 or later, up from 2.10.
    words:
    - '2.15'
    - min_ansible_version
    - min Ansible
- repository: geerlingguy/ansible-role-docker
  field: infrastructure
  base: d64f9afe1981a03a944c3551e8e8b3de73289688
  commit: c3a127134d6bde44bdd57fa1be1751f77d887614
  release: false
  harmless: false
  important:
  - kind: action
    text: Installs the Compose plugin by default instead of the standalone program.
    words:
    - docker_install_compose
    - plugin
  - kind: action
    text: The default apt source file becomes docker.list.
    words:
    - docker_apt_filename
    - docker.list
- repository: geerlingguy/ansible-role-docker
  field: infrastructure
  base: 30ba30832134ac03714bb1813ded1560b8478563
  commit: 016fe1a279e417475e9887ad17d564c4855be17b
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Removes docker_yum_repo_enable_nightly and deletes the nightly repository
      from hosts.
    words:
    - nightly
- repository: geerlingguy/ansible-role-docker
  field: infrastructure
  base: 316eb7eac81f9abdc07eb9c2024dc1f59f2d0e4a
  commit: b4b5c7732e81791af7da81a6be0b409ec5b9438f
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds an optional override for the Docker service start command.
    words:
    - start command
    - docker_service_start_command
- repository: geerlingguy/ansible-role-docker
  field: infrastructure
  base: ab3d6c7ec5d110d402f863e7611a94f529f5ff87
  commit: efebb627b943ba1f95597f60a9eafa105ea1549a
  release: false
  harmless: true
  important:
  - kind: fix
    text: Writes yum repository options without extra spaces.
    words:
    - spaces
- repository: geerlingguy/ansible-role-docker
  field: infrastructure
  base: 2f5715734bc590f6f6637266e0c4953950ee7c99
  commit: b9c796267a8383509742a0425733a7c0f8bd46f5
  release: false
  harmless: true
  important:
  - kind: fix
    text: Trims whitespace in the SUSE repository address.
    words:
    - trim
