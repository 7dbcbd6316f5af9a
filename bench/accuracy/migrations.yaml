# Operations that can lose data, as "FILE ACTION TABLE.COLUMN".
#
# squawk gives the dropped tables and columns of the way up. It does not report deleted rows,
# nor tell a narrower type from a wider one, nor a copied table from a dropped one: in
# "squawk and model" those are model-labelled. "sqlite" is the columns that are gone after
# running each migration in SQLite.

- measure: migrations
  group: flyway
  repository: ls1intum/Helios
  half: fresh
  commit: 8afae1ad90e7147a357e0b3a7cbb3d1ad7418b9e
  paths: ['server/**/db/migration/*']
  source: squawk and model
  expect:
    - V27__remove_flakiness_fields_from_test_case_statistics.sql drop_column test_case_statistics.is_flaky
    - V27__remove_flakiness_fields_from_test_case_statistics.sql drop_column test_case_statistics.failure_rate
    - V3__user_field_to_entities.sql drop_column environment.locked_by
    - V3__user_field_to_entities.sql drop_column environment_lock_history.locked_by
    - V47__drop_deployment_started_at_from_helios_deployment.sql drop_column helios_deployment.deployment_started_at
    - V57__convert_issue_body_to_text.sql drop_column issue.body
    - V11__test_results.sql delete_rows workflow_run
    - V55__deployment_approval_request_unique_reviewer.sql delete_rows deployment_approval_request
    - V9__add_new_fields_to_data_sync_status.sql delete_rows data_sync_status
    - V6__reduce_commit_length.sql change_type commit.message
    - V31__add_separate_id_for_release_candidates.sql drop_column release_candidate_evaluation.release_candidate_name
    - V31__add_separate_id_for_release_candidates.sql drop_column release_candidate_evaluation.release_candidate_repository_id

- measure: migrations
  group: prisma
  repository: umami-software/umami
  half: fresh
  commit: c0ea3aefbee7a3429ee2f824b06dc4a9dbe0b7e1
  paths: ['prisma/**']
  source: squawk and model
  expect:
    - 04_team_redesign drop_table team_website
    - 06_session_data drop_column session_data.deleted_at
    - 09_update_hostname_region drop_column session.subdivision2
    - 09_update_hostname_region drop_column session.hostname
    - 15_add_share drop_column website.share_id
    - 19_add_session_replay drop_column board.slug
    - 14_add_link_and_pixel delete_rows report
    - 14_add_link_and_pixel change_type report.type
    - 14_add_link_and_pixel change_type revenue.currency
    - 14_add_link_and_pixel change_type segment.type

- measure: migrations
  group: diesel
  repository: Plume-org/Plume
  half: fresh
  commit: befea20fdfb279c30cf2e61a98a2d52ed17752d8
  paths: ['migrations/postgres/**']
  source: squawk and model
  expect:
    - 2018-05-02-113930_drop_instance_local_domain drop_column instances.local_domain
    - 2018-07-25-165754_refactor_notifications drop_column notifications.title
    - 2018-07-25-165754_refactor_notifications drop_column notifications.content
    - 2018-07-25-165754_refactor_notifications drop_column notifications.link
    - 2018-07-25-165754_refactor_notifications drop_column notifications.data
    - 2018-12-17-180104_mention_no_ap_url drop_column mentions.ap_url
    - 2019-06-18-152700_moderator_role drop_column users.is_admin
    - 2018-12-08-175515_constraints delete_rows api_tokens
    - 2018-12-08-175515_constraints delete_rows blog_authors
    - 2018-12-08-175515_constraints delete_rows blogs
    - 2018-12-08-175515_constraints delete_rows comments
    - 2018-12-08-175515_constraints delete_rows follows
    - 2018-12-08-175515_constraints delete_rows instances
    - 2018-12-08-175515_constraints delete_rows likes
    - 2018-12-08-175515_constraints delete_rows mentions
    - 2018-12-08-175515_constraints delete_rows post_authors
    - 2018-12-08-175515_constraints delete_rows posts
    - 2018-12-08-175515_constraints delete_rows reshares
    - 2018-12-08-175515_constraints delete_rows tags
    - 2018-12-08-175515_constraints delete_rows users

- measure: migrations
  group: golang-migrate
  repository: google/exposure-notifications-server
  half: fresh
  commit: 2041f77a0bda55a67214d23dc18f26b3ab895fd1
  paths: ['migrations/**']
  source: squawk
  expect:
    - 000005_export_file_regions.up.sql drop_column ExportConfig.include_regions
    - 000005_export_file_regions.up.sql drop_column ExportConfig.exclude_regions
    - 000005_export_file_regions.up.sql drop_column ExportBatch.include_regions
    - 000005_export_file_regions.up.sql drop_column ExportBatch.exclude_regions
    - 000007_drop_bypass_safetynet.up.sql drop_column APIConfig.bypass_safetynet
    - 000008_remove_apk_validation_options.up.sql drop_column APIConfig.enforce_apk_digest
    - 000019_app_to_exportconfig.up.sql drop_column ExportConfig.signing_key
    - 000019_app_to_exportconfig.up.sql drop_column ExportBatch.signing_key
    - 000021_remove_verificaiton_authority_name.up.sql drop_column Exposure.verification_authority_name
    - 000022_authorized_app_prefixes.up.sql drop_column AuthorizedApp.all_regions
    - 000028_drop_devicecheck_and_safetynet.up.sql drop_column AuthorizedApp.platform
    - 000028_drop_devicecheck_and_safetynet.up.sql drop_column AuthorizedApp.safetynet_disabled
    - 000028_drop_devicecheck_and_safetynet.up.sql drop_column AuthorizedApp.safetynet_apk_digest
    - 000028_drop_devicecheck_and_safetynet.up.sql drop_column AuthorizedApp.safetynet_cts_profile_match
    - 000028_drop_devicecheck_and_safetynet.up.sql drop_column AuthorizedApp.safetynet_basic_integrity
    - 000028_drop_devicecheck_and_safetynet.up.sql drop_column AuthorizedApp.safetynet_past_seconds
    - 000028_drop_devicecheck_and_safetynet.up.sql drop_column AuthorizedApp.safetynet_future_seconds
    - 000028_drop_devicecheck_and_safetynet.up.sql drop_column AuthorizedApp.devicecheck_disabled
    - 000028_drop_devicecheck_and_safetynet.up.sql drop_column AuthorizedApp.devicecheck_team_id
    - 000028_drop_devicecheck_and_safetynet.up.sql drop_column AuthorizedApp.devicecheck_key_id
    - 000028_drop_devicecheck_and_safetynet.up.sql drop_column AuthorizedApp.devicecheck_private_key_secret
    - 000030_remove_package_and_bundle.up.sql drop_column SignatureInfo.app_package_name
    - 000030_remove_package_and_bundle.up.sql drop_column SignatureInfo.bundle_id
    - 000039_UndoImportExport.up.sql drop_column Exposure.export_import_id
    - 000039_UndoImportExport.up.sql drop_column Exposure.import_file_id
    - 000039_UndoImportExport.up.sql drop_column Exposure.revised_import_file_id
    - 000039_UndoImportExport.up.sql drop_table ImportFile
    - 000039_UndoImportExport.up.sql drop_table ImportFilePublicKey
    - 000039_UndoImportExport.up.sql drop_table ExportImport
    - 000049_remove_efgs_config.up.sql drop_column ExportBatch.efgs_status
    - 000049_remove_efgs_config.up.sql drop_column ExportConfig.efgs_export
    - 000049_remove_efgs_config.up.sql drop_column ExportConfig.efgs_upload_host
    - 000049_remove_efgs_config.up.sql drop_column ExportConfig.efgs_mtls_cert_secret
    - 000049_remove_efgs_config.up.sql drop_column ExportConfig.efgs_mtls_key_secret
    - 000049_remove_efgs_config.up.sql drop_column ExportConfig.efgs_signing_cert_secret
    - 000049_remove_efgs_config.up.sql drop_column ExportConfig.efgs_signing_key_secret

- measure: migrations
  group: liquibase
  repository: ulitsaRaskolnikova/is-coursework
  half: fresh
  commit: 62092721b2389d5411cc08a3c3b8d2d055d1c5a1
  paths: ['**/db/changelog/**']
  source: squawk
  expect:
    - 005-remove-first-last-name.sql drop_column app_user.first_name
    - 005-remove-first-last-name.sql drop_column app_user.last_name

- measure: migrations
  group: dbmate
  repository: argotorg/sourcify
  half: fresh
  commit: 4208c592343c850f2cb061b9e62141010ef0c9ec
  paths: ['services/database/migrations/*']
  source: squawk
  expect:
    - 20260302082853_drop_session_table.sql drop_table session

- measure: migrations
  group: prisma
  repository: stonith404/pingvin-share
  half: fresh
  commit: 4f9a502e40360a062ced981010566744e05a1c33
  paths: ['backend/prisma/**']
  source: sqlite
  expect:
    - 20230104145733_v0_5_1 drop_table RefreshToken
    - 20221201220540_config_and_admin_functionalities drop_column User.firstName
    - 20221201220540_config_and_admin_functionalities drop_column User.lastName
    - 20230209205230_v0_10_0 drop_column ReverseShare.used
    - 20230209205230_v0_10_0 drop_column ReverseShare.shareId
    - 20230303091601_v0_11_0 drop_column Config.key
    - 20230718155819_remove_config_veriable_description drop_column Config.description

- measure: migrations
  group: typeorm
  repository: sct/overseerr
  half: fresh
  commit: 46a9b244efd81e0e70a16a851252114bc2d3c2ca
  paths: ['server/migration/*']
  source: sqlite
  expect:
    - 1617730837489-AddUserSettingsNotificationAgentsField.ts drop_column user_settings.enableNotifications
    - 1619339817343-AddUserSettingsNotificationTypes.ts drop_column user_settings.notificationAgents

- measure: migrations
  group: goose
  repository: navidrome/navidrome
  half: fresh
  commit: 295886cb9a432d375afa796ed8a32db0775464af
  paths: ['db/migrations/202[56]*.sql']
  source: model
  expect:
    - 20250701010102_add_annotation_user_foreign_key.sql delete_rows annotation
    - 20250823142158_make_playqueue_position_int.sql drop_column playqueue.position
    - 20260612222838_make_bpm_bitdepth_nullable.sql drop_column media_file.bpm
    - 20260612222838_make_bpm_bitdepth_nullable.sql drop_column media_file.bit_depth

- measure: migrations
  group: sql-server
  repository: bitwarden/server
  half: fresh
  commit: ac309aa19ed351406a56032d5f26a7a9a99f4abd
  paths: ['util/Migrator/DbScripts/2024-*']
  source: model
  expect:
    - 2024-08-12_00_DropOrganizationFlexibleCollectionsColumn.sql drop_column Organization.FlexibleCollections
    - 2024-09-02_02_DropGroupAccessAll_DropColumn.sql drop_column Group.AccessAll
    - 2024-09-24_02_DropOrganizationUserAccessAll_DropColumn.sql drop_column OrganizationUser.AccessAll

- measure: migrations
  group: django
  repository: healthchecks/healthchecks
  half: fresh
  commit: 29b5ec251059034b79e0120e2ff0c3e35d7bd9f8
  source: model
  expect:
    - 0013_remove_profile_team_access_allowed.py drop_column profile.team_access_allowed
    - 0016_remove_profile_bill_to.py drop_column profile.bill_to
    - 0023_auto_20190117_1419.py drop_column profile.api_key
    - 0023_auto_20190117_1419.py drop_column profile.api_key_id
    - 0023_auto_20190117_1419.py drop_column profile.api_key_readonly
    - 0024_auto_20190119_1540.py drop_column profile.current_team
    - 0024_auto_20190119_1540.py drop_column profile.team_name
    - 0025_remove_member_team.py drop_column member.team
    - 0029_remove_profile_current_project.py drop_column profile.current_project
    - 0039_remove_profile_reports_allowed.py drop_column profile.reports_allowed
    - 0042_remove_member_rw.py drop_column member.rw
    - 0052_remove_profile_team_limit.py drop_column profile.team_limit
    - 0004_auto_20150616_1319.py drop_column check.enabled
    - 0018_remove_ping_body.py drop_column ping.body
    - 0022_auto_20160130_2042.py drop_column notification.status
    - 0039_remove_check_last_ping_body.py drop_column check.last_ping_body
    - 0052_auto_20190104_1122.py drop_column ping.fail
    - 0052_auto_20190104_1122.py drop_column ping.start
    - 0057_auto_20190118_1319.py drop_column channel.user
    - 0057_auto_20190118_1319.py drop_column check.user
    - 0086_remove_check_last_ping_was_fail_and_more.py drop_column check.last_ping_was_fail
    - 0089_remove_check_subject_remove_check_subject_fail.py drop_column check.subject
    - 0089_remove_check_subject_remove_check_subject_fail.py drop_column check.subject_fail
    - 0109_remove_ping_body.py drop_column ping.body
    - 0048_auto_20190102_0737.py delete_rows check
    - 0110_delete_hipchat_pagerteam_zendesk.py delete_rows channel
    - 0122_delete_msteams_linenotify.py delete_rows channel

- measure: migrations
  group: alembic
  repository: evroon/bracket
  half: fresh
  commit: 6295b1f49abec61076e063f5a789f92cc5e290fc
  source: model
  expect:
    - 3469289a7e06_create_courts_table.py drop_column matches.label
    - 42683f6c1c45_remove_stages_status.py drop_column stages.status
    - 8d7ab856d95f_don_t_refer_to_teams_in_matches_table.py drop_column matches.team1_id
    - 8d7ab856d95f_don_t_refer_to_teams_in_matches_table.py drop_column matches.team2_id
    - 8d7ab856d95f_don_t_refer_to_teams_in_matches_table.py drop_column matches.team1_winner_from_stage_item_id
    - 8d7ab856d95f_don_t_refer_to_teams_in_matches_table.py drop_column matches.team2_winner_from_stage_item_id
    - 8d7ab856d95f_don_t_refer_to_teams_in_matches_table.py drop_column matches.team1_winner_position
    - 8d7ab856d95f_don_t_refer_to_teams_in_matches_table.py drop_column matches.team2_winner_position
    - e6e2718365dc_drop_rounds_is_active.py drop_column rounds.is_active

- measure: migrations
  group: alembic
  repository: spiral-project/ihatemoney
  half: fresh
  commit: 52e5720ec78d32eab963cd7e73d4826ae3a16950
  source: model
  expect:
    - c941aaca38c2_remove_ip_recording.py drop_column transaction.remote_addr
    - c941aaca38c2_remove_ip_recording.py change_type project.logging_preference

- measure: migrations
  group: rails
  repository: accentor/api
  half: fresh
  commit: 20e935a871384428e135498eca69a744e99b74ae
  source: model
  expect:
    - 20230910071837_drop_delayed_jobs_table.rb drop_table delayed_jobs
    - 20241004203216_delete_content_lengths.rb drop_table content_lengths
    - 20241004230124_remove_last_used_from_transcoded_items.rb delete_rows TranscodedItem
    - 20241004230124_remove_last_used_from_transcoded_items.rb drop_column transcoded_items.last_used
    - 20241004230124_remove_last_used_from_transcoded_items.rb drop_column transcoded_items.path
    - 20250216134558_remove_hash_secret_from_auth_tokens.rb drop_column auth_tokens.hashed_secret

- measure: migrations
  group: rails
  repository: ZeusWPI/Tap
  half: fresh
  commit: 507316b94e94c1769930ab2d8bc12e8b59ebc04c
  source: model
  expect:
    - 20141125130213_drop_products_on_users.rb drop_column orders.products
    - 20141204191328_replace_product_image_by_paperclip_attachment.rb drop_column products.img_path
    - 20141208160113_remove_purchase_price_from_products.rb drop_column products.purchase_price
    - 20141209144521_drop_password_digest_users.rb drop_column users.password_digest
    - 20150319154236_remove_name_and_last_name_from_users.rb drop_column users.name
    - 20150319154236_remove_name_and_last_name_from_users.rb drop_column users.last_name
    - 20150320001338_remove_fields_from_users.rb drop_column users.nickname
    - 20150321161136_remove_encrypted_password_from_users.rb drop_column users.encrypted_password
    - 20150827152754_remove_debt_from_users.rb drop_column users.debt_cents
    - 20150914153143_remove_cancelled_from_orders.rb drop_column orders.cancelled
    - 20150917165758_remove_provider_from_users.rb drop_column users.provider
    - 20150918190548_remove_devise_fields_from_users.rb drop_column users.sign_in_count
    - 20150918190548_remove_devise_fields_from_users.rb drop_column users.current_sign_in_at
    - 20150918190548_remove_devise_fields_from_users.rb drop_column users.last_sign_in_at
    - 20150918190548_remove_devise_fields_from_users.rb drop_column users.current_sign_in_ip
    - 20150918190548_remove_devise_fields_from_users.rb drop_column users.last_sign_in_ip
    - 20160202133903_remove_encrypted_password_from_users_again.rb drop_column users.encrypted_password
    - 20251223210834_remove_avatar_from_users.rb drop_column users.avatar_file_name
    - 20251223210834_remove_avatar_from_users.rb drop_column users.avatar_content_type
    - 20251223210834_remove_avatar_from_users.rb drop_column users.avatar_file_size
    - 20251223210834_remove_avatar_from_users.rb drop_column users.avatar_updated_at
    - 20141209172818_remove_email_from_devise_users.rb drop_column users.email
    - 20141209172818_remove_email_from_devise_users.rb drop_column users.reset_password_token
    - 20141209172818_remove_email_from_devise_users.rb drop_column users.reset_password_sent_at
    - 20141209172818_remove_email_from_devise_users.rb drop_column users.confirmation_token
    - 20141209172818_remove_email_from_devise_users.rb drop_column users.confirmed_at
    - 20141209172818_remove_email_from_devise_users.rb drop_column users.confirmation_sent_at
    - 20141209172818_remove_email_from_devise_users.rb drop_column users.unconfirmed_email

- measure: migrations
  group: laravel
  repository: BookStackApp/BookStack
  half: tuning
  commit: 6f1c54d018f7d55301eb4c31055b04769f5924d7
  source: model
  expect:
    - 2016_02_27_120329_update_permissions_and_roles.php delete_rows permissions
    - 2016_09_29_101449_remove_hidden_roles.php drop_column roles.hidden
    - 2018_08_04_115700_create_bookshelves_table.php drop_table bookshelves_books
    - 2018_08_04_115700_create_bookshelves_table.php drop_table bookshelves
    - 2018_08_04_115700_create_bookshelves_table.php delete_rows role_permissions
    - 2020_08_04_111754_drop_joint_permissions_id.php drop_column joint_permissions.id
    - 2020_08_04_131052_remove_role_name_field.php drop_column roles.name
    - 2020_11_07_232321_simplify_activities_table.php drop_column activities.book_id
    - 2020_11_07_232321_simplify_activities_table.php change_type activities.entity_type
    - 2022_07_16_170051_drop_joint_permission_type.php delete_rows joint_permissions
    - 2022_07_16_170051_drop_joint_permission_type.php drop_column joint_permissions.action
    - 2022_10_07_091406_flatten_entity_permissions_table.php delete_rows entity_permissions
    - 2022_10_07_091406_flatten_entity_permissions_table.php drop_table entity_permissions
    - 2022_10_08_104202_drop_entity_restricted_field.php delete_rows entity_permissions
    - 2022_10_08_104202_drop_entity_restricted_field.php drop_column pages.restricted
    - 2022_10_08_104202_drop_entity_restricted_field.php drop_column chapters.restricted
    - 2022_10_08_104202_drop_entity_restricted_field.php drop_column books.restricted
    - 2022_10_08_104202_drop_entity_restricted_field.php drop_column bookshelves.restricted
    - 2023_01_24_104625_refactor_joint_permissions_storage.php truncate joint_permissions
    - 2023_01_24_104625_refactor_joint_permissions_storage.php drop_column joint_permissions.has_permission
    - 2023_01_24_104625_refactor_joint_permissions_storage.php drop_column joint_permissions.has_permission_own
    - 2023_01_24_104625_refactor_joint_permissions_storage.php drop_column joint_permissions.owned_by
    - 2023_06_10_071823_remove_guest_user_secondary_roles.php delete_rows role_user

- measure: migrations
  group: entity-framework
  repository: Kareadita/Kavita
  half: tuning
  commit: ed7e9d4a6e85c2ec04803ca86fb3d2b5ca15581a
  paths: ['API/Data/Migrations/*']
  source: model
  expect:
    - 20201218173135_ManyToManyLibraries.cs drop_column Library.AppUserId
    - 20201224155621_MiscCleanup.cs drop_column AspNetUsers.PasswordSalt
    - 20201229190216_SeriesAndVolumeEntities.cs drop_column AspNetUsers.PasswordSalt
    - 20210103201043_RemoveUserIsAdmin.cs drop_column AspNetUsers.IsAdmin
    - 20210117180406_ReadStatusModifications.cs drop_column Volume.ProgressId
    - 20210121215532_ServerSettingsAdjustment.cs drop_column ServerSetting.Kind
    - 20210121215532_ServerSettingsAdjustment.cs drop_column ServerSetting.Value
    - 20210122172455_ServerSettingsPrimaryKey.cs drop_column ServerSetting.Id
    - 20210128201832_MangaFileChapterRelationship.cs drop_column MangaFile.Chapter
    - 20210128201832_MangaFileChapterRelationship.cs drop_column MangaFile.VolumeId
    - 20210423132900_CustomChapterTitle.cs drop_column Volume.IsSpecial
    - 20210906140845_ReadingListsChanges.cs drop_column ReadingListItem.LibraryId
    - 20210916142418_EntityImageRefactor.cs drop_column AppUserProgresses.RowVersion
    - 20211127200244_MetadataFoundation.cs drop_column Series.Summary
    - 20211129231007_RemoveChapterMetadata.cs drop_table ChapterMetadataPerson
    - 20211130134642_GenreProvider.cs drop_table ChapterMetadata
    - 20211130134642_GenreProvider.cs drop_column Person.ChapterMetadataId
    - 20220107232822_ChapterMetadataOptimization.cs drop_column Chapter.GenreId
    - 20220107232822_ChapterMetadataOptimization.cs drop_column AppUserPreferences.FullscreenMode
    - 20220215163317_SiteTheme.cs drop_column AppUserPreferences.SiteDarkMode
    - 20230203112022_RemoveExternalFromTagAndGenre.cs drop_column Tag.ExternalTag
    - 20230203112022_RemoveExternalFromTagAndGenre.cs drop_column Genre.ExternalTag
    - 20230316233133_RemoveSecurityEvent.cs drop_table SecurityEvent
    - 20230612154313_ScrobbleEventProcessed.cs drop_table SyncHistory
    - 20230621211421_RemoveUserLicense.cs drop_column AspNetUsers.License
    - 20230623192231_ScrobbleReview.cs drop_column Series.NameLocked
    - 20240130190617_WantToReadFix.cs drop_column Series.AppUserId
    - 20240418163829_ChapterSortOrderLock.cs drop_column AppUserPreferences.PdfLayoutMode
    - 20241011143144_PeopleOverhaulPart1.cs drop_table ChapterPerson
    - 20241011143144_PeopleOverhaulPart1.cs drop_table PersonSeriesMetadata
    - 20241011143144_PeopleOverhaulPart1.cs drop_column Person.Role
    - 20210102173326_VolumeNumberRefactor.cs change_type Volume.Number
    - 20210203164258_ServerSettingsKey.cs change_type ServerSetting.Key
    - 20201229190216_SeriesAndVolumeEntities.cs change_type AspNetUsers.PasswordHash
    - 20201224155621_MiscCleanup.cs change_type AspNetUsers.PasswordHash
    - 20210916142418_EntityImageRefactor.cs change_type Volume.CoverImage
    - 20210916142418_EntityImageRefactor.cs change_type Series.CoverImage
    - 20210916142418_EntityImageRefactor.cs change_type CollectionTag.CoverImage
    - 20210916142418_EntityImageRefactor.cs change_type Chapter.CoverImage

- measure: migrations
  group: knex
  repository: plankanban/planka
  half: fresh
  commit: a8dcd7cef3ee8d19ad05b8c734ac43f3103489e8
  paths: ['server/db/migrations/*']
  source: model
  expect:
    - 20260122093047_add_internal_runtime_configuration.js drop_column config.is_initialized

- measure: migrations
  group: knex
  repository: NginxProxyManager/nginx-proxy-manager
  half: fresh
  commit: a62c2a6dc3ab51e6fedc34d3ea3506bc9373953f
  paths: ['backend/migrations/*']
  source: model
  expect: []

- measure: migrations
  group: room
  repository: tuskyapp/Tusky
  half: fresh
  commit: 43ae0bb4556392393a3d759ce42a93f3a003e83a
  paths: ['**/AppDatabase.java']
  source: model
  expect:
    - AppDatabase.java drop_table EmojiListEntity
    - AppDatabase.java drop_table TimelineAccountEntity
    - AppDatabase.java drop_table TimelineStatusEntity
    - AppDatabase.java drop_table TootEntity
    - AppDatabase.java drop_table ConversationEntity
    - AppDatabase.java delete_rows TimelineAccountEntity
    - AppDatabase.java delete_rows TimelineStatusEntity
    - AppDatabase.java delete_rows ConversationEntity
    # Room's @DeleteColumn: labelled after recount reported them.
    - AppDatabase.java drop_column AccountEntity.activeNotifications
    - AppDatabase.java drop_column AccountEntity.notificationsReports
    - AppDatabase.java drop_column AccountEntity.notificationsSignUps

- measure: migrations
  group: prisma
  repository: linkwarden/linkwarden
  half: tuning
  commit: 7550ebb8907e0cd22e8b3e0785bf3da03ab96e3a
  paths: ['packages/prisma/**']
  source: squawk
  expect:
    - 20230804230549_created_whitelisted_users_table drop_column User.whitelistedUsers
    - 20231025123038_added_pathname_to_files drop_column User.image
    - 20231027195438_remove_unnecessary_tables drop_table Account
    - 20231027195438_remove_unnecessary_tables drop_table Session
    - 20231120135140_rename_apikeys_to_apikey drop_table ApiKeys
    - 20231202183159_remove_extra_fields drop_column User.blurredFavicons
    - 20231202183159_remove_extra_fields drop_column User.displayLinkIcons
    - 20240124192212_added_revoke_field drop_table ApiKey
    - 20240628013747_rename_fields drop_column User.archiveAsSinglefile
    - 20240628014129_rename_field drop_column Link.singlefile
    - 20241021175802_add_child_subscription_support drop_table _LinkToUser
    - 20241027093300_remove_field drop_column User.teamRole
    - 20241027104510_remove_field drop_column Collection.teamId
    - 20250215181757_add_version_to_index drop_column Link.indexed
    - 20250215182023_change_field_type drop_column Link.indexVersion
    - 20250303224623_remove_field drop_column Link.contentEdited
    - 20250330105338_add_field drop_column Highlight.xPath
    - 20250404153610_remove_fields drop_column Highlight.endXPath
    - 20250404153610_remove_fields drop_column Highlight.startXPath
    - 20250601213117_add_dashboard_sections drop_column User.dashboardPinnedLinks
    - 20250601213117_add_dashboard_sections drop_column User.dashboardRecentLinks
    - 20260618175031_replace_store_environment_with_google_purchase_token drop_column Subscription.storeEnvironment
    - 20260703143543_replace_revenuecat_with_store_billing drop_column Subscription.revenueCatAppUserId
    - 20260703143543_replace_revenuecat_with_store_billing drop_column Subscription.revenuecatMetadata
    - 20260703143543_replace_revenuecat_with_store_billing drop_column Subscription.store

- measure: migrations
  group: laravel
  repository: Kovah/LinkAce
  half: fresh
  commit: 546fa99ff67d4da3f2a4e3dbadd0c3fc9aa913ee
  paths: ['database/migrations/*']
  source: model
  expect:
    - 2019_10_29_135735_move_category_to_list_table.php drop_column categories.parent_category
    - 2019_10_29_135735_move_category_to_list_table.php drop_column links.category_id
