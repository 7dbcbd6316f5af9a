package migration

import "testing"

func TestFrameworks(t *testing.T) {
	checkFiles(t, []fileCase{
		{"shop/changes/tidy.py", `
UNDO = "DROP TABLE undone"
def clean(apps, editor):
    Plot = apps.get_model("shop", "Plot")
    Plot.objects.filter(a=1).delete()
def restore(apps, editor):
    editor.execute("DROP TABLE restored")
class Migration(migrations.Migration):
    operations = [
        migrations.RemoveField("buyer", "phone"),
        migrations.DeleteModel(name="Cart"),
        migrations.RunSQL("DROP TABLE " "old", UNDO),
        migrations.RunPython(clean, reverse_code=restore),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Moved")]),
        Special(),
    ]`, "delete_rows plot!, drop_column buyer.phone!, drop_table cart!, drop_table old!, run_code, unknown, gap"},
		{"versions/ab12.py", `"""drop table notes"""
down_revision = "a"
TABLE = "beds"
def upgrade() -> None:
    op.drop_column("plots", "soil")
    with op.batch_alter_table(TABLE) as batch:
        batch.drop_column("sun")
        batch.alter_column("name", existing_type=sa.Text(), type_=sa.String(length=9))
    op.execute(sa.text(f"DELETE FROM {TABLE}"))
    op.execute(load())
def downgrade():
    op.drop_table("plots")`,
			"drop_column plots.soil!, drop_column beds.sun!, change_type beds.name!, delete_rows beds!, unknown, gap"},
		{"db/migrate/1_a.rb", `class A < ActiveRecord::Migration[7.1]
  def change
    create_table(:beds) { |t| t.string :name }
    change_table :plots do |t|
      t.remove :soil, :sun
    end
    remove_reference :plots, :owner
    say "drop table plots"
    reversible do |dir|
      dir.down { execute <<~SQL }
        DROP TABLE beds
      SQL
      dir.up { execute <<~SQL.squish }
        DELETE FROM plots
      SQL
    end
    drop_table(:sheds) { |t| t.string :name }
    Tool.where(a: 1).delete_all
    Tool.reindex
  end
end`, "create_table beds, drop_column plots.soil!, drop_column plots.sun!, drop_column plots.owner_id!, " +
			"delete_rows plots!, drop_table sheds!, delete_rows Tool!, run_code"},
		{"database/migrations/1_a.php", `<?php
return new class extends Migration {
    public function up(): void {
        Schema::table('plots', function (Blueprint $table) {
            $table->dropColumn(['soil', 'sun']);
            $table->text('name')->nullable()->change();
        });
        Schema::connection('a')->dropIfExists('sheds');
        DB::table('tools')->where('a', 1)->delete();
        DB::statement("DROP TABLE {$name}");
    }
    public function down(): void { Schema::drop('plots'); }
};`, "drop_column plots.soil!, drop_column plots.sun!, change_type plots.name, drop_table sheds!, " +
			"delete_rows tools!, drop_table {?}!"},
		{"database/migrations/1_b.php", `<?php
class B extends Migration {
    public function up() {
        $tidy = fn(Blueprint $table) => $table->dropColumn('soil');
        Schema::table('plots', $tidy);
        Schema::table('beds', $this->tidy());
    }
}`, "drop_column plots.soil!, unknown beds, gap"},
		{"Data/1_A.cs", `public partial class A : Migration {
    protected override void Up(MigrationBuilder builder) {
        builder.DropColumn(name: "Soil", table: "Plots");
        builder.AlterColumn<string>(name: "Name", table: "Plots", type: "nvarchar(9)", oldType: "nvarchar(max)");
        builder.Sql(@"DELETE FROM ""Tools""");
    }
    protected override void Down(MigrationBuilder builder) { builder.DropTable(name: "Plots"); }
}`, "drop_column Plots.Soil!, change_type Plots.Name!, delete_rows Tools!"},
		{"db/a.js", `exports.up = async knex => {
  await knex.schema.alterTable('plots', t => t.dropColumns('soil', 'sun')).dropTable('sheds')
  await knex('tools').where({a: 1}).del()
  await knex.raw('TRUNCATE ??', [name])
}
exports.down = knex => knex.schema.dropTable('plots')`,
			"drop_column plots.soil!, drop_column plots.sun!, drop_table sheds!, delete_rows tools!, truncate {?}!"},
		{"src/a.ts", `export class A implements MigrationInterface {
  async up(queryRunner: QueryRunner) { await queryRunner.query('ALTER TABLE "plots" DROP COLUMN "soil"') }
  async down(queryRunner: QueryRunner) { await queryRunner.query('DROP TABLE "plots"') }
}`, "drop_column plots.soil!"},
		{"db/a.xml", "<databaseChangeLog><changeSet/></databaseChangeLog>", "gap"},
		{"priv/migrations/1_a.exs", "drop table(:plots)", "gap"},
		{"migrations/1_a.js", "export const up = db => db.collection('plots').drop()", "unknown, gap"},
	})
}

func TestStepsInCode(t *testing.T) {
	checkFiles(t, []fileCase{
		{"store/schema.go", "package store\nvar steps = []string{\n`CREATE TABLE a (b int)`,\n`DROP TABLE a`,\n}\n" +
			"func remove() { db.Exec(`DELETE FROM a`) }", "#1, create_table a, #2, drop_table a!"},
		{"store/db.go", `package store
var migrations = []Step{{
	Name: "drop table a",
	Up:   func() { exec("DROP TABLE " + "a") },
	Down: func() { exec("DROP TABLE b") },
}}`, "#1, drop_table a!"},
		{"app/Db.kt", `val MIGRATION_1_2 = object : Migration(1, 2) {
    override fun migrate(db: Database) {
        db.execSQL("ALTER TABLE a DROP COLUMN b")
    }
}
`, "#MIGRATION_1_2, drop_column a.b!"},
		{"app/Helper.java", `class Helper {
    void onCreate(Db db) { db.execSQL("CREATE TABLE a (b int)"); }
    void onUpgrade(Db db, int oldVersion) {
        if (oldVersion < 2) { db.execSQL("ALTER TABLE a ADD c int"); }
        if (oldVersion < 3) { db.execSQL("DROP TABLE a"); }
    }
}`, "#2, add_column a.c, #3, drop_table a!"},
		{"lib/store.dart", `final db = openDatabase(path, version: 3, onUpgrade: (db, oldVersion, newVersion) async {
  if (oldVersion < 2) { await db.execute('ALTER TABLE a ADD c int'); }
  if (oldVersion < 3) { await db.execute("DROP TABLE a"); }
});`, "#2, add_column a.c, #3, drop_table a!"},
		{"app/report.py", `def run(db): db.execute("DROP TABLE IF EXISTS scratch")`, ""},
		{"store/schema_test.go", "package store\nvar steps = []string{`DROP TABLE a`}", ""},
	})
}
